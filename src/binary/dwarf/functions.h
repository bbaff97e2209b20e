// From an address to the function of a unit that holds it. Thread-safe. A zeroed index is empty,
// and fills itself as it is searched.
//
// Most of a unit describes types, namespaces and the insides of functions, and a first walk jumps
// over them where it can.
// Functions can be nested there too, so an address that it misses leads to a walk of everything.
#ifndef SC_BINARY_DWARF_FUNCTIONS_H
#define SC_BINARY_DWARF_FUNCTIONS_H

#include "binary/dwarf/scopes.h"

typedef struct sc_dwarf_function sc_dwarf_function;

typedef struct {
    sc_once once;
    SC_ARRAY(sc_dwarf_function) functions;
    sc_range_table function_at;
    bool is_cut_short;
} sc_function_walk;

typedef struct {
    sc_function_walk quick;
    sc_function_walk full;
} sc_function_index;

// The scopes of the function, or NULL. `unit` must be the same in every call. Sets `*is_damaged` if
// entries that might have described the address cannot be read.
sc_scopes *sc_function_index_find(sc_function_index *index, const sc_dwarf_unit *unit,
                                  uint64_t vaddr, bool *is_damaged);
void sc_function_index_deinit(sc_function_index *index);

#endif
