// A named range of code.
#ifndef SC_BINARY_SYMBOL_H
#define SC_BINARY_SYMBOL_H

#include "base/names.h"

// From the least fit to name a function to the most.
typedef enum { SC_BINDING_WEAK, SC_BINDING_LOCAL, SC_BINDING_GLOBAL } sc_binding;

// Room to remember a symbol's interned names, so that it is demangled once. Zeroed is empty.
typedef struct {
    _Atomic(const sc_name *) raw;
    _Atomic(const sc_name *) shown;
} sc_name_cache;

typedef struct {
    uint64_t vaddr;
    uint64_t size;
    const char *name;
    uint32_t order;  // Set by the table.
    uint8_t binding; // An sc_binding.
    // Has no size of its own: `size` is an upper bound, which the table cuts at the next symbol.
    // A label names only what no sized symbol covers.
    bool is_label;
    sc_name_cache names; // Here, so that a lookup finds all it needs in one place.
} sc_symbol;

#endif
