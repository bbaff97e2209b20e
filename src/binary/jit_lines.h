// The line records of a jitdump.
#ifndef SC_BINARY_JIT_LINES_H
#define SC_BINARY_JIT_LINES_H

#include "binary/jit_code.h"

typedef enum {
    SC_JIT_LINE_FOUND,
    SC_JIT_LINE_NONE,
    SC_JIT_LINE_DAMAGED,    // Some part of the record is.
    SC_JIT_LINE_OF_ANY_FILE // It has a number, but may have been inlined from another file.
} sc_jit_line_outcome;

// For the parser, once it has listed all the code: fills in what each record needs of the others.
void sc_jit_lines_settle(sc_jit_codes *codes, bool is_from_v8);

sc_jit_line_outcome sc_jit_code_line(const sc_jit_code *code, uint64_t address, sc_span *out_file,
                                     uint32_t *out_line);

#endif
