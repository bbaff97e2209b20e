// What a jitdump says about generated code.
#ifndef SC_BINARY_JIT_CODE_H
#define SC_BINARY_JIT_CODE_H

#include "base/array.h"
#include "base/span.h"

// A piece of code at one address. The spans point into the file, and all but the name may be empty.
typedef struct sc_jit_code {
    uint64_t address;
    uint64_t size;
    uint64_t time_ns; // On the monotonic clock; 0 if the runtime logged a processor's counter.
    bool is_moved;    // Then all but its time and place are those of an earlier piece.
    sc_span name;
    sc_span instructions;
    uint32_t machine; // EM_...
    // The entries that describe this code alone, and the address that their pointers count from.
    sc_span eh_frame;
    uint64_t eh_frame_vaddr;
    // For binary/jit_lines.h: the line record from its count on, and the address that it gives the
    // first instruction.
    sc_span lines;
    uint64_t line_origin;
    bool may_misname_files;
    const struct sc_jit_code *baseline; // The same function, unoptimised; may be NULL.
} sc_jit_code;

typedef SC_ARRAY(sc_jit_code) sc_jit_codes;

#endif
