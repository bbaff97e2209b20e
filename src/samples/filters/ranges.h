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

#endif
