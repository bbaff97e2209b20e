// Where each bucket of a counting sort starts. Count the items, settle, and then take a place for
// each; after that, bucket `i` runs from `starts[i]` up to `starts[i + 1]`.
#ifndef SC_BASE_BUCKETS_H
#define SC_BASE_BUCKETS_H

#include "base/memory.h"

// Taking places moves each entry on to the next bucket's start, so the three views are staggered.
typedef struct {
    size_t *starts; // The one to free.
    size_t *places;
    size_t *counts;
    size_t count;
} sc_buckets;

static inline sc_buckets sc_buckets_create(size_t count)
{
    size_t *starts = sc_alloc_zeroed(count + 2, sizeof *starts);
    return (sc_buckets){starts, starts + 1, starts + 2, count};
}

// Turns the counts into places, and returns their sum.
static inline size_t sc_buckets_settle(sc_buckets buckets)
{
    for (size_t i = 0; i < buckets.count; i++)
        buckets.counts[i] += buckets.places[i];
    return buckets.places[buckets.count];
}

#endif
