// From addresses to numbers, for ranges that may nest or overlap. A zeroed table is empty.
#ifndef SC_BINARY_RANGE_TABLE_H
#define SC_BINARY_RANGE_TABLE_H

#include "base/array.h"

enum { SC_NO_RANGE = INT32_MAX };

typedef struct {
    uint64_t start;
    uint64_t end;
    uint32_t value;
} sc_range_entry;

typedef SC_ARRAY(sc_range_entry) sc_range_entries;

// A value holds from its address up to the next.
typedef struct {
    sc_u64_list addresses;
    sc_u32_list values;
} sc_range_table;

// Fills an empty table. Where ranges overlap, the highest value wins. `ranges` gets sorted.
void sc_range_table_fill(sc_range_table *table, sc_range_entries *ranges);
// The same, but the lowest value wins. `ranges` gets changed.
void sc_range_table_fill_lowest(sc_range_table *table, sc_range_entries *ranges);
void sc_range_table_deinit(sc_range_table *table);

// The value at `address`, or SC_NO_RANGE.
uint32_t sc_range_table_find(const sc_range_table *table, uint64_t address);

#endif
