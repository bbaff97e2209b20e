// Reads and demangles each function's name once, however many calls refer to it. Thread-safe.
#ifndef SC_BINARY_DWARF_FUNCTION_NAMES_H
#define SC_BINARY_DWARF_FUNCTION_NAMES_H

#include "base/arena.h"
#include "base/names.h"
#include "binary/dwarf/values.h"
#include "platform/threads.h"

typedef struct {
    _Atomic(const sc_name *) raw;
    _Atomic(const sc_name *) readable;
} sc_function_name;

typedef struct {
    sc_names *names;
    sc_lock lock;   // Guards all below.
    sc_map numbers; // By the address of an entry, of a text in the file, or of a raw name.
    SC_ARRAY(sc_function_name *) list;
    sc_arena arena;
} sc_function_names;

// `known` must be zeroed.
void sc_function_names_init(sc_function_names *known, sc_names *names);
void sc_function_names_deinit(sc_function_names *known);

// Both names are NULL if the function has none.
SC_NEVER_NULL const sc_function_name *sc_function_name_of(sc_function_names *known,
                                                          sc_dwarf_place entry);

#endif
