// The calls that were inlined into one function.
#ifndef SC_BINARY_DWARF_SCOPES_H
#define SC_BINARY_DWARF_SCOPES_H

#include "binary/dwarf/function_names.h"
#include "binary/dwarf/line_table.h"
#include "binary/dwarf/values.h"

// The code of the function, or of one inlined call.
typedef struct {
    sc_dwarf_place function; // The entry at which to look for its name.
    sc_file_line call;
    uint32_t caller;                        // The scope that it is inlined into, or SC_NO_RANGE.
    _Atomic(const sc_function_name *) name; // For the user to fill in.
} sc_scope;

typedef struct {
    SC_ARRAY(sc_scope) list; // Each after its caller.
    sc_range_table scope_at; // The innermost.
    bool is_whole;           // Otherwise some of the entries cannot be read.
} sc_scopes;

// Entries nested deeper than SC_MOST_INLINE_LEVELS, or that cannot be read, are left out.
// `size_hint` is the size of the function's entries, or 0 if that is not known.
SC_NEVER_NULL sc_scopes *sc_scopes_create(sc_dwarf_place function, size_t size_hint);
void sc_scopes_destroy(sc_scopes *scopes);

#endif
