// Evaluates the DWARF expressions of call frame information.
#ifndef SC_UNWIND_EXPRESSION_H
#define SC_UNWIND_EXPRESSION_H

#include "unwind/cpu.h"

typedef struct {
    sc_span code;
    bool starts_with_cfa; // It is on the stack before the first operation.
} sc_expression;

// Gives the value left on top. False if the expression is malformed, runs too long, or needs a
// register or memory that was not saved.
bool sc_expression_evaluate(sc_expression expression, const sc_cpu *cpu, uint64_t *out);

// Recognises an operation that pushes a register plus an offset, and takes its operands from
// `code`.
bool sc_operation_reads_column(uint8_t opcode, sc_cursor *code, const sc_machine *machine,
                               unsigned *out_column, int64_t *out_offset);

#endif
