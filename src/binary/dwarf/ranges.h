// The addresses of the code that a unit or an entry describes. Discarded code is left out.
#ifndef SC_BINARY_DWARF_RANGES_H
#define SC_BINARY_DWARF_RANGES_H

#include "binary/dwarf/file.h"
#include "binary/range_table.h"

// Appends the ranges of an entry's code, each with `value`. False if it has none.
bool sc_dwarf_entry_ranges(const sc_dwarf_unit *unit, const sc_dwarf_entry *entry, uint32_t value,
                           sc_range_entries *out);

// Appends the ranges of all units, each with the number of its unit.
void sc_dwarf_unit_ranges(const sc_dwarf_file *file, sc_range_entries *out);

#endif
