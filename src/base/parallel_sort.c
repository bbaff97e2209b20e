#include "base/parallel_sort.h"

#include <string.h>

#include "base/array.h"
#include "base/workers.h"

enum { LEAST_RUN = 2048 }; // Fewer items are sorted before a thread has started.

typedef struct {
    char *from;
    char *to;
    size_t count;
    size_t item_size;
    size_t run; // The items in each sorted run of `from`.
    int (*compare)(const void *, const void *);
} sorting;

static size_t offset_of_run(const sorting *work, size_t run)
{
    return SC_MIN(run * work->run, work->count) * work->item_size;
}

static void sort_run(void *context, size_t run, unsigned thread SC_UNUSED)
{
    const sorting *work = context;
    size_t start = offset_of_run(work, run);
    sc_sort(work->from + start, (offset_of_run(work, run + 1) - start) / work->item_size,
            work->item_size, work->compare);
}

static void merge_pair(void *context, size_t pair, unsigned thread SC_UNUSED)
{
    const sorting *work = context;
    size_t left = offset_of_run(work, 2 * pair);
    size_t middle = offset_of_run(work, 2 * pair + 1);
    size_t end = offset_of_run(work, 2 * pair + 2);
    for (size_t at = left, right = middle; at < end; at += work->item_size) {
        bool takes_left = right == end || (left < middle && work->compare(work->from + left,
                                                                          work->from + right) <= 0);
        size_t *next = takes_left ? &left : &right;
        memcpy(work->to + at, work->from + *next, work->item_size);
        *next += work->item_size;
    }
}

static size_t divide_up(size_t count, size_t size)
{
    return (count + size - 1) / size;
}

void sc_parallel_sort(unsigned jobs, void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *))
{
    size_t run = SC_MAX(divide_up(count, jobs), (size_t)LEAST_RUN);
    if (count <= run) {
        sc_sort(items, count, item_size, compare);
        return;
    }
    char *spare = sc_alloc(count, item_size);
    sorting work = {items, spare, count, item_size, run, compare};
    sc_parallel_for(jobs, divide_up(count, run), sort_run, &work);
    for (; work.run < count; work.run *= 2) {
        sc_parallel_for(jobs, divide_up(count, 2 * work.run), merge_pair, &work);
        char *merged = work.to;
        work.to = work.from;
        work.from = merged;
    }
    if (work.from == spare)
        memcpy(items, spare, count * item_size);
    free(spare);
}
