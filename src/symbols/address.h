// A run-time address that is to be named.
#ifndef SC_SYMBOLS_ADDRESS_H
#define SC_SYMBOLS_ADDRESS_H

#include "base/array.h"
#include "process/maps.h"

typedef SC_ARRAY(sc_mapping) sc_mapping_list;

typedef struct {
    const sc_mapping *mapping; // NULL if none covers the address.
    uint64_t ip;
    bool in_kernel;
    // Where the kernel's symbols stand in for a module's, still give the module as the binary.
    bool keep_module;
    // Give each range of a JIT cache as a binary of its own, which takes far more memory.
    bool keep_jit_range;
    bool needs_lines; // Find the frame's `code`, even if the name is known without it.
    // Other addresses of the mapping that will be named next. Only speed depends on them.
    const uint64_t *upcoming;
    size_t upcoming_count;
} sc_address;

#endif
