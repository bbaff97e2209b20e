// Each mode spends most of its time in one known place.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))
#ifndef NOTES
#define NOTES 400 // Bytes in a frame of the recursion.
#endif

static volatile unsigned sink; // NOLINT(*-avoid-non-const-global-variables): keeps the work.

APART static void spin(unsigned rounds)
{
    unsigned value = sink;
    while (rounds--)
        value = value * 31 + (value >> 7);
    sink = value;
}

static int compare_titles(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

APART static void sort_titles(void)
{
    static int titles[100000];
    for (unsigned i = 0; i < 100000; i++)
        titles[i] = (int)(i * 2654435761U >> 8);
    qsort(titles, 100000, sizeof *titles, compare_titles);
    sink = (unsigned)titles[7];
}

APART static void print_label(int count)
{
    char label[64];
    while (count--)
        sink += (unsigned)snprintf(label, sizeof label, "%f", count * 1.37);
}

APART static void print_receipt(int count)
{
    char receipt[64];
    while (count--)
        sink += (unsigned)snprintf(receipt, sizeof receipt, "%f", count * 1.39);
}

APART static void walk_shelves(int depth)
{
    volatile char notes[NOTES] = {0};
    if (depth)
        walk_shelves(depth - 1);
    else
        spin(2000000);
    sink += (unsigned)notes[0];
}

static void *bind_books(void *unused)
{
    for (int i = 0; i < 40; i++)
        spin(2000000);
    return unused;
}

int main(int count, char **words)
{
    const char *mode = count > 1 ? words[1] : "";
    pthread_t threads[4];
    for (int i = 0; !strcmp(mode, "callback") && i < 50; i++)
        sort_titles();
    for (int i = 0; !strcmp(mode, "two callers") && i < 50; i++) {
        print_label(24000);
        print_receipt(16000);
    }
    for (int i = 0; !strcmp(mode, "recursion") && i < 120; i++)
        walk_shelves(40);
    for (int i = 0; !strcmp(mode, "sleep") && i < 20; i++) {
        spin(1500000);
        usleep(40000);
    }
    for (int i = 0; !strcmp(mode, "threads") && i < 4; i++)
        pthread_create(&threads[i], NULL, bind_books, NULL);
    for (int i = 0; !strcmp(mode, "threads") && i < 4; i++)
        pthread_join(threads[i], NULL);
}
