// A set of numbers as ranges. A zeroed set is empty.
#ifndef SC_SAMPLES_FILTERS_RANGES_H
#define SC_SAMPLES_FILTERS_RANGES_H

#include "base/array.h"

typedef struct {
    uint64_t first;
    uint64_t last;
} sc_range;

typedef SC_ARRAY(sc_range) sc_ranges;

// Sorts and joins the ranges. Call it after adding and before searching.
void sc_ranges_settle(sc_ranges *ranges);
bool sc_ranges_contain(const sc_ranges *ranges, uint64_t value);

// Keeps the part of a stretch of time that lies in the range. False if there is none.
static inline bool sc_range_clip(sc_range range, uint64_t *start, uint64_t *length)
{
    uint64_t early = range.first > *start ? range.first - *start : 0;
    if ((early && early >= *length) || *start + early > range.last)
        return false;
    *start += early;
    *length -= early;
    if (range.last != UINT64_MAX)
        *length = SC_MIN(*length, range.last - *start + 1);
    return true;
}

#endif
