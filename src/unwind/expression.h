// Evaluates the DWARF expressions of call frame information, as libdw decodes them.
#ifndef SC_UNWIND_EXPRESSION_H
#define SC_UNWIND_EXPRESSION_H

#include <elfutils/libdw.h>

#include "unwind/cpu.h"

typedef struct {
    const Dwarf_Op *operations; // In order of their offsets.
    size_t count;
} sc_expression;

// Gives the value left on top. False if the expression is malformed, runs too long, or needs a
// register or memory that was not saved.
bool sc_expression_evaluate(sc_expression expression, const sc_cpu *cpu, uint64_t *out);

// Recognises an operation that pushes a register, or the CFA, plus an offset.
bool sc_operation_reads_column(const Dwarf_Op *operation, const sc_machine *machine,
                               unsigned *out_column, uint64_t *out_offset);

#endif
