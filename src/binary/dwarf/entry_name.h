// What the function that an entry describes is called.
#ifndef SC_BINARY_DWARF_ENTRY_NAME_H
#define SC_BINARY_DWARF_ENTRY_NAME_H

#include "binary/dwarf/values.h"

// Fills an empty buffer with the linkage name, else the plain one. Either may be in an entry that
// this one refers to. Returns the entry that had a plain name; no place for a linkage name or none.
sc_dwarf_place sc_dwarf_entry_name(sc_dwarf_place place, sc_buffer *out);

// Appends the names of all that encloses an entry, each followed by "::". A class without a name
// appears as "{lambda:LINE}". Slow: entries do not know their parents.
void sc_dwarf_add_qualifiers(sc_dwarf_place place, sc_buffer *out);

#endif
