#include "unwind/cfi.h"

#include <dwarf.h>
#include <stdlib.h>

typedef struct {
    Dwarf_Frame *frame;
    const sc_machine *machine;
    sc_arena *arena;
} table_row;

// An implied column gets what every rule gives it: its own value, or the CFA for the stack pointer.
typedef enum { COLUMN_UNDEFINED, COLUMN_IMPLIED, COLUMN_RECOVERED, COLUMN_BROKEN } column_state;

// Nearly every expression is a column plus an offset, which needs no interpreter.
static bool compile_sum(const table_row *row, sc_expression expression, sc_recovery *recovery)
{
    const Dwarf_Op *operations = expression.operations;
    unsigned base;
    uint64_t offset;
    if (expression.count == 0 || expression.count > 2 ||
        !sc_operation_reads_column(operations, row->machine, &base, &offset))
        return false;
    if (expression.count == 2 && operations[1].atom != DW_OP_plus_uconst)
        return false;
    if (expression.count == 2)
        offset += operations[1].number;
    if ((int64_t)offset != (int32_t)offset)
        return false;
    recovery->base = (uint8_t)base;
    recovery->offset = (int32_t)offset;
    return true;
}

static void compile_value(const table_row *row, sc_expression expression, sc_recovery *recovery)
{
    if (compile_sum(row, expression, recovery))
        return;
    // libdw keeps long expressions for as long as the table, and short ones in passing storage.
    if (expression.count <= 3)
        expression.operations = sc_arena_copy(row->arena, expression.operations,
                                              expression.count * sizeof *expression.operations);
    recovery->expression = sc_arena_copy(row->arena, &expression, sizeof expression);
}

// ART's interpreter gives its bytecode address by an expression that pushes "DEX1" and drops it.
static bool is_dex_pc(sc_expression expression)
{
    const Dwarf_Op *operations = expression.operations;
    return expression.count > 3 && operations[1].atom == DW_OP_const4u &&
           operations[1].number == sc_load_u32("DEX1") && operations[2].atom == DW_OP_drop;
}

static column_state compile_column(const table_row *row, unsigned column, sc_recovery *out)
{
    Dwarf_Op storage[3];
    Dwarf_Op *operations;
    size_t count;
    *out = (sc_recovery){.column = (uint8_t)column, .base = (uint8_t)column};
    if (dwarf_frame_register(row->frame, (int)column, storage, &operations, &count) != 0)
        return COLUMN_BROKEN;
    if (count == 0)
        return operations ? COLUMN_UNDEFINED : COLUMN_IMPLIED;

    uint8_t last = operations[count - 1].atom;
    sc_expression expression = {operations, count - (last == DW_OP_stack_value)};
    out->is_stored = last != DW_OP_stack_value && last != DW_OP_regx;
    if (is_dex_pc(expression))
        out->column = SC_COLUMN_DEX_PC;
    compile_value(row, expression, out);
    bool is_cfa = !out->expression && !out->is_stored && out->base == SC_COLUMN_CFA && !out->offset;
    return is_cfa && column == row->machine->sp ? COLUMN_IMPLIED : COLUMN_RECOVERED;
}

static bool compile_row(const table_row *row, const sc_rule **out)
{
    sc_recovery others[SC_MOST_REGISTERS];
    sc_rule rule = {.cfa.column = SC_COLUMN_CFA, .others = others};
    int return_column = dwarf_frame_info(row->frame, NULL, NULL, &rule.is_signal_frame);
    if (return_column < 0 || return_column > row->machine->pc)
        return false;
    column_state state = compile_column(row, (unsigned)return_column, &rule.return_address);
    if (state == COLUMN_UNDEFINED) {
        *out = NULL;
        return true;
    }

    Dwarf_Op *operations;
    size_t count;
    if (state == COLUMN_BROKEN || dwarf_frame_cfa(row->frame, &operations, &count) != 0 || !count)
        return false;
    compile_value(row, (sc_expression){operations, count}, &rule.cfa);

    // An undefined register keeps its value: libdw says so of some that calls preserve, such as
    // rbx.
    for (unsigned column = 0; column < row->machine->pc; column++)
        if (column != (unsigned)return_column &&
            compile_column(row, column, &others[rule.other_count]) == COLUMN_RECOVERED)
            rule.other_count++;
    *out = sc_rule_keep(row->arena, &rule, row->machine);
    return true;
}

bool sc_cfi_compile(Dwarf_CFI *cfi, const sc_machine *machine, uint64_t vaddr, sc_arena *arena,
                    const sc_rule **out)
{
    table_row row = {.machine = machine, .arena = arena};
    if (!cfi || dwarf_cfi_addrframe(cfi, vaddr, &row.frame) != 0)
        return false;
    bool compiled = compile_row(&row, out);
    free(row.frame);
    return compiled;
}
