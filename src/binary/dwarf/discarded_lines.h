// A linker that discards a function leaves its lines at address 0. libdw sorts them among the
// others, so those of a large function would cover real code.
#ifndef SC_BINARY_DWARF_DISCARDED_LINES_H
#define SC_BINARY_DWARF_DISCARDED_LINES_H

#include <elfutils/libdw.h>

// Moves such lines of a unit to where no code is, by writing to `debug_line`, the section's data.
// Call it before libdw reads them.
void sc_discarded_lines_move(Elf_Data *debug_line, Dwarf_Die *unit_entry);

#endif
