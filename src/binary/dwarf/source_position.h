// A place in the source, in a function that may have been inlined.
#ifndef SC_BINARY_DWARF_SOURCE_POSITION_H
#define SC_BINARY_DWARF_SOURCE_POSITION_H

#include "base/names.h"

// Room for this many positions is enough for any address.
enum { SC_MOST_INLINE_LEVELS = 256 };

typedef struct {
    const sc_name *function;     // Demangled; NULL if no function is described at the address.
    const sc_name *raw_function; // The linkage name, else the plain one.
    const sc_name *file;         // Joined with the folder of the compilation; NULL if unknown.
    uint32_t line;               // 0 for code that belongs to no line.
} sc_source_position;

#endif
