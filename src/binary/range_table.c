#include "binary/range_table.h"

// The ranges that have begun are kept in a heap, with the highest value on top.
static void push_open(sc_range_entries *heap, sc_range_entry range)
{
    size_t at = heap->count;
    SC_PUSH(heap, range);
    for (; at && heap->items[(at - 1) / 2].value < range.value; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = range;
}

static void pop_open(sc_range_entries *heap)
{
    sc_range_entry last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        if (child + 1 < heap->count && heap->items[child + 1].value > heap->items[child].value)
            child++;
        if (heap->items[child].value <= last.value)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
}

static int compare_starts(const void *a, const void *b)
{
    return SC_COMPARE(((const sc_range_entry *)a)->start, ((const sc_range_entry *)b)->start);
}

// It replaces one at the same address.
static void append_step(sc_range_table *table, uint64_t address, uint32_t value)
{
    size_t count = table->addresses.count;
    if (count && table->addresses.items[count - 1] == address) {
        table->values.items[count - 1] = value;
    } else if (!count || table->values.items[count - 1] != value) {
        SC_PUSH(&table->addresses, address);
        SC_PUSH(&table->values, value);
    }
}

void sc_range_table_fill(sc_range_table *table, sc_range_entries *ranges)
{
    SC_SORT(ranges, compare_starts);
    sc_range_entries open = {0};
    for (size_t next = 0; next < ranges->count || open.count;) {
        uint64_t address = open.count ? open.items[0].end : UINT64_MAX;
        if (next < ranges->count && ranges->items[next].start <= address) {
            address = ranges->items[next].start;
            push_open(&open, ranges->items[next++]);
        }
        while (open.count && open.items[0].end <= address)
            pop_open(&open);
        append_step(table, address, open.count ? open.items[0].value : SC_NO_RANGE);
    }
    SC_ARRAY_DEINIT(&open);
}

static uint32_t mirrored(uint32_t value)
{
    return value == SC_NO_RANGE ? value : SC_NO_RANGE - 1 - value;
}

void sc_range_table_fill_lowest(sc_range_table *table, sc_range_entries *ranges)
{
    for (size_t i = 0; i < ranges->count; i++)
        ranges->items[i].value = mirrored(ranges->items[i].value);
    sc_range_table_fill(table, ranges);
    for (size_t i = 0; i < table->values.count; i++)
        table->values.items[i] = mirrored(table->values.items[i]);
}

void sc_range_table_deinit(sc_range_table *table)
{
    SC_ARRAY_DEINIT(&table->addresses);
    SC_ARRAY_DEINIT(&table->values);
}

// Large tables are seldom in the cache, so both halves that may come next are fetched ahead.
uint32_t sc_range_table_find(const sc_range_table *table, uint64_t address)
{
    const uint64_t *addresses = table->addresses.items;
    if (!table->addresses.count || address < addresses[0])
        return SC_NO_RANGE;
    size_t low = 0;
    for (size_t count = table->addresses.count; count > 1;) {
        size_t half = count / 2;
        count -= half;
        SC_PREFETCH(&addresses[low + count / 2]);
        SC_PREFETCH(&addresses[low + half + count / 2]);
        low += addresses[low + half] <= address ? half : 0;
    }
    return table->values.items[low];
}
