// What the function that an entry describes is called.
#ifndef SC_BINARY_DWARF_ENTRY_NAME_H
#define SC_BINARY_DWARF_ENTRY_NAME_H

#include "binary/dwarf/values.h"

// Where a name lies, so that those which many entries share need be read only once.
typedef struct {
    const sc_elf *elf;
    sc_span onwards;      // From its start to the end of the section or unit; empty for no name.
    sc_dwarf_place plain; // The entry that has it, unless it is a linkage name.
} sc_dwarf_name;

// The linkage name, else the plain one. Either may be in an entry that this one refers to.
sc_dwarf_name sc_dwarf_entry_name(sc_dwarf_place place);
void sc_dwarf_name_read(sc_dwarf_name name, sc_buffer *out);

// Appends the names of all that encloses an entry, each followed by "::". A class without a name
// appears as "{lambda:LINE}". Slow: entries do not know their parents.
void sc_dwarf_add_qualifiers(sc_dwarf_place place, sc_buffer *out);

#endif
