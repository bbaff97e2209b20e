#include "unwind/cfi.h"

#include "binary/dwarf/format.h"
#include "unwind/cfi_row.h"

// ART's interpreter gives its bytecode address by an expression that pushes "DEX1" and drops it.
static bool is_dex_pc(sc_span expression)
{
    static const char mark[] = {DW_OP_const4u, 'D', 'E', 'X', '1', DW_OP_drop, '\0'};
    return expression.size > strlen(mark) && sc_span_starts_with(expression, mark);
}

// Nearly every expression is a register plus an offset, which needs no interpreter.
static sc_cfi_cell simplified(sc_cfi_cell cell, const sc_machine *machine)
{
    sc_cursor code = sc_cursor_of(cell.expression);
    unsigned base;
    int64_t offset;
    if (cell.kind != SC_CELL_EXPRESSION ||
        !sc_operation_reads_column(sc_cursor_u8(&code), &code, machine, &base, &offset) ||
        code.left)
        return cell;
    return (sc_cfi_cell){SC_CELL_SUM, cell.is_stored, (uint8_t)base, offset};
}

static sc_recovery compile_cell(sc_cfi_cell cell, unsigned column, const sc_machine *machine,
                                sc_arena *arena)
{
    static const sc_expression unknowable = {0};
    sc_recovery recovery = {
        .column = (uint8_t)column, .base = (uint8_t)column, .is_stored = cell.is_stored};
    cell = simplified(cell, machine);
    if (cell.kind == SC_CELL_EXPRESSION) {
        sc_expression expression = {cell.expression, .starts_with_cfa = column != SC_COLUMN_CFA};
        recovery.expression = sc_arena_copy(arena, &expression, sizeof expression);
        if (column != SC_COLUMN_CFA && is_dex_pc(cell.expression))
            recovery.column = SC_COLUMN_DEX_PC;
    } else if (cell.base == SC_COLUMN_COUNT || cell.offset != (int32_t)cell.offset) {
        recovery.expression = &unknowable;
    } else if (cell.kind == SC_CELL_SUM) {
        recovery.base = cell.base;
        recovery.offset = (int32_t)cell.offset;
    }
    return recovery;
}

// Every rule leaves a register as it is, and makes the CFA the stack pointer. An undefined register
// is left too: no table uses one, and a guess may.
static bool is_implied(const sc_cfi_cell *cell, bool is_stack_pointer)
{
    if (cell->kind != SC_CELL_SUM)
        return cell->kind != SC_CELL_EXPRESSION;
    return is_stack_pointer && !cell->is_stored && cell->base == SC_COLUMN_CFA && !cell->offset;
}

bool sc_cfi_compile(const sc_cfi_entry *entry, const sc_machine *machine, uint64_t vaddr,
                    sc_arena *arena, const sc_rule **out)
{
    sc_cfi_row row;
    if (entry->return_column > machine->pc || !sc_cfi_row_at(entry, machine, vaddr, &row))
        return false;
    unsigned return_column = (unsigned)entry->return_column;
    sc_cell_kind return_kind = row.columns[return_column].kind;
    if (return_kind == SC_CELL_UNDEFINED ||
        (return_kind == SC_CELL_UNCHANGED && return_column == machine->pc)) {
        *out = NULL;
        return true;
    }
    if (row.cfa.kind == SC_CELL_UNCHANGED)
        return false;

    sc_recovery others[SC_MOST_REGISTERS];
    sc_rule rule = {.others = others, .is_signal_frame = entry->is_signal_frame};
    rule.cfa = compile_cell(row.cfa, SC_COLUMN_CFA, machine, arena);
    rule.return_address = compile_cell(row.columns[return_column], return_column, machine, arena);
    for (unsigned column = 0; column < machine->pc; column++) {
        if (column != return_column && !is_implied(&row.columns[column], column == machine->sp))
            others[rule.other_count++] = compile_cell(row.columns[column], column, machine, arena);
    }
    *out = sc_rule_keep(arena, &rule, machine);
    return true;
}
