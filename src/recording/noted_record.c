#include "recording/noted_record.h"

static size_t end_of_ascent(const sc_noted_record *items, size_t start, size_t count)
{
    size_t end = SC_MIN(start + 1, count);
    while (end < count && items[end - 1].time_ns <= items[end].time_ns)
        end++;
    return end;
}

size_t sc_noted_records_until(const sc_noted_record *items, size_t count, uint64_t time_ns)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (items[middle].time_ns <= time_ns)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// Only the records that overlap in time are moved.
static void merge(sc_noted_record *start, sc_noted_record *middle, const sc_noted_record *end,
                  sc_noted_list *scratch)
{
    sc_noted_record *to =
        start + sc_noted_records_until(start, (size_t)(middle - start), middle->time_ns);
    size_t count = (size_t)(middle - to);
    SC_RESERVE(scratch, count);
    const sc_noted_record *left = memcpy(scratch->items, to, count * sizeof *to);
    const sc_noted_record *left_end = left + count;
    for (const sc_noted_record *right = middle; left < left_end && right < end;) {
        bool right_first = right->time_ns < left->time_ns;
        *to++ = *(right_first ? right : left);
        right += right_first;
        left += !right_first;
    }
    memcpy(to, left, (size_t)(left_end - left) * sizeof *to);
}

// Each processor's records are sorted already, so merging ascents takes only a few passes.
void sc_noted_records_sort(sc_noted_record *items, size_t count, sc_noted_list *scratch)
{
    for (bool is_sorted = false; !is_sorted;) {
        is_sorted = true;
        for (size_t start = 0, end; start < count; start = end) {
            size_t middle = end_of_ascent(items, start, count);
            end = end_of_ascent(items, middle, count);
            if (middle < end)
                merge(items + start, items + middle, items + end, scratch);
            is_sorted &= start == 0;
        }
    }
}
