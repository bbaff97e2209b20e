// Spends its time in libc, in callbacks from libc, in the vdso, and in frames of many shapes.
#include <alloca.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FUNCTION __attribute__((noinline))

enum { COUNT = 2000 };

static volatile double sink;

FUNCTION int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

FUNCTION void sort_texts(unsigned seed)
{
    char(*texts)[16] = malloc(COUNT * sizeof *texts);
    for (int i = 0; i < COUNT; i++)
        snprintf(texts[i], sizeof *texts, "%g", sin(seed + i));
    qsort(texts, COUNT, sizeof *texts, compare);
    sink = strtod(texts[0], NULL);
    free(texts);
}

FUNCTION double walk_tree(int depth)
{
    if (!depth)
        return exp(sink);
    char *scratch = memset(alloca(8 * depth), depth, 8 * depth);
    return walk_tree(depth - 1) * scratch[depth] + walk_tree(depth - 1);
}

FUNCTION void read_clock(void)
{
    struct timespec now;
    for (int i = 0; i < COUNT; i++)
        clock_gettime(CLOCK_MONOTONIC, &now);
}

int main(void)
{
    for (unsigned round = 0; clock() < CLOCKS_PER_SEC / 4; round++) {
        sort_texts(round);
        sink = walk_tree(13) > 0;
        read_clock();
    }
}
