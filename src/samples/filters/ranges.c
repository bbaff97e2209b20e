#include "samples/filters/ranges.h"

static int by_first(const void *a, const void *b)
{
    return SC_COMPARE(((const sc_range *)a)->first, ((const sc_range *)b)->first);
}

void sc_ranges_settle(sc_ranges *ranges)
{
    SC_SORT(ranges, by_first);
    size_t kept = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        sc_range range = ranges->items[i];
        if (kept && range.first <= ranges->items[kept - 1].last)
            ranges->items[kept - 1].last = SC_MAX(ranges->items[kept - 1].last, range.last);
        else
            ranges->items[kept++] = range;
    }
    ranges->count = kept;
}

static int place_of(const void *key, const void *item)
{
    uint64_t value = *(const uint64_t *)key;
    const sc_range *range = item;
    return (value > range->last) - (value < range->first);
}

bool sc_ranges_contain(const sc_ranges *ranges, uint64_t value)
{
    return ranges->count &&
           bsearch(&value, ranges->items, ranges->count, sizeof *ranges->items, place_of);
}
