// The lines and functions of one DWARF compilation unit, in tables that no longer need libdw.
#ifndef SC_BINARY_DWARF_SOURCE_UNIT_H
#define SC_BINARY_DWARF_SOURCE_UNIT_H

#include <elfutils/libdw.h>

#include "binary/dwarf/source_map.h"
#include "binary/range_table.h"

typedef struct sc_source_unit sc_source_unit;

// What cannot be read is left out.
SC_NEVER_NULL sc_source_unit *sc_source_unit_create(Dwarf_Die *unit_entry, sc_names *names);
void sc_source_unit_destroy(sc_source_unit *unit);

// As `sc_source_map_find`.
size_t sc_source_unit_find(const sc_source_unit *unit, uint64_t vaddr, sc_source_position *out,
                           size_t capacity);

// Appends the ranges of an entry's code, each with `value`. False if it has none.
bool sc_dwarf_add_ranges(Dwarf_Die *entry, uint32_t value, sc_range_entries *out);

#endif
