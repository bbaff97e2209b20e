// A .dwp file, which joins the sections of many .dwo files and has an index of their parts.
#ifndef SC_BINARY_DWARF_PACKAGE_H
#define SC_BINARY_DWARF_PACKAGE_H

#include "binary/dwarf/file.h"

// Gives the parts that belong to the unit with this id. False if the file has no such unit.
bool sc_dwarf_package_find(const sc_elf *package, uint64_t id, sc_debug_sections *out);

#endif
