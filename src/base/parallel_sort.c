#include "base/parallel_sort.h"

#include <string.h>

#include "base/array.h"
#include "base/workers.h"

enum {
    LEAST_RUN = 2048, // Fewer items are sorted before a thread has started.
    LEAST_TASKS = 16, // Lets the others go on while one thread is held up.
};

typedef struct {
    char *from;
    char *to;
    size_t count;
    size_t item_size;
    size_t step; // The items that one task writes.
    size_t run;  // The items in each sorted run of `from`.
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

// How many of the first `taken` items of a merge come from its left run.
static size_t share_of_left(const sorting *work, const char *left, size_t left_count,
                            size_t right_count, size_t taken)
{
    const char *right = left + left_count * work->item_size;
    size_t low = taken - SC_MIN(taken, right_count);
    for (size_t high = SC_MIN(taken, left_count); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (work->compare(left + middle * work->item_size,
                          right + (taken - middle - 1) * work->item_size) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Writes one step of the merge of two runs, so that even the last merge has a task for each job.
static void merge_step(void *context, size_t step, unsigned thread SC_UNUSED)
{
    const sorting *work = context;
    size_t size = work->item_size;
    size_t pair = step * work->step / (2 * work->run);
    size_t start = offset_of_run(work, 2 * pair);
    size_t middle = offset_of_run(work, 2 * pair + 1);
    size_t end = offset_of_run(work, 2 * pair + 2);
    size_t at = step * work->step * size;
    size_t left = start + size * share_of_left(work, work->from + start, (middle - start) / size,
                                               (end - middle) / size, (at - start) / size);
    size_t right = middle + (at - left);
    for (size_t last = SC_MIN(at + work->step * size, end); at < last; at += size) {
        bool takes_left = right == end || (left < middle && work->compare(work->from + left,
                                                                          work->from + right) <= 0);
        size_t *next = takes_left ? &left : &right;
        memcpy(work->to + at, work->from + *next, size);
        *next += size;
    }
}

static size_t divide_up(size_t count, size_t size)
{
    return (count + size - 1) / size;
}

void sc_parallel_sort(unsigned jobs, void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *))
{
    size_t run = SC_MAX(divide_up(count, SC_MAX(jobs, LEAST_TASKS)), (size_t)LEAST_RUN);
    if (count <= run || jobs == 1) {
        sc_sort(items, count, item_size, compare);
        return;
    }
    char *spare = sc_alloc(count, item_size);
    sorting work = {items, spare, count, item_size, run, run, compare};
    sc_parallel_for(jobs, divide_up(count, run), sort_run, &work);
    for (; work.run < count; work.run *= 2) {
        sc_parallel_for(jobs, divide_up(count, run), merge_step, &work);
        char *merged = work.to;
        work.to = work.from;
        work.from = merged;
    }
    if (work.from == spare)
        memcpy(items, spare, count * item_size);
    free(spare);
}
