#include "unwind/cfi_row.h"

#include "binary/dwarf/format.h"

enum { MOST_REMEMBERED = 8, OPERAND_BITS = 0x3f };

typedef struct {
    const sc_cfi_entry *entry;
    const sc_machine *machine;
    sc_cursor code; // Overruns on any fault.
    uint64_t vaddr; // From which the row holds.
    sc_cfi_row *row;
    const sc_cfi_row *initial; // What the common instructions gave.
    sc_cfi_row *remembered;
    size_t remembered_count;
} program;

static size_t column_of(uint64_t number)
{
    return (size_t)SC_MIN(number, SC_MOST_REGISTERS);
}

static uint8_t read_base(program *run)
{
    uint64_t number = sc_cursor_uleb(&run->code);
    return number <= run->machine->pc ? (uint8_t)number : SC_COLUMN_COUNT;
}

static int64_t read_scaled(program *run, bool is_signed)
{
    return (int64_t)(sc_cursor_leb(&run->code, is_signed) * (uint64_t)run->entry->data_factor);
}

static sc_cfi_cell read_expression(program *run, bool is_stored)
{
    return (sc_cfi_cell){SC_CELL_EXPRESSION, is_stored,
                         .expression = sc_cursor_bytes(&run->code, sc_cursor_uleb(&run->code))};
}

static sc_cfi_cell from_cfa(int64_t offset, bool is_stored)
{
    return (sc_cfi_cell){SC_CELL_SUM, is_stored, SC_COLUMN_CFA, offset};
}

static sc_cfi_cell read_cell(program *run, uint8_t opcode, size_t column)
{
    switch (opcode) {
    case DW_CFA_offset_extended:
    case DW_CFA_offset_extended_sf:
        return from_cfa(read_scaled(run, opcode == DW_CFA_offset_extended_sf), true);
    case DW_CFA_GNU_negative_offset_extended:
        return from_cfa((int64_t)(0 - (uint64_t)read_scaled(run, false)), true);
    case DW_CFA_val_offset:
    case DW_CFA_val_offset_sf:
        return from_cfa(read_scaled(run, opcode == DW_CFA_val_offset_sf), false);
    case DW_CFA_register:
        return (sc_cfi_cell){SC_CELL_SUM, .base = read_base(run)};
    case DW_CFA_expression:
    case DW_CFA_val_expression:
        return read_expression(run, opcode == DW_CFA_expression);
    case DW_CFA_restore_extended:
        return run->initial->columns[column];
    case DW_CFA_undefined:
        return (sc_cfi_cell){SC_CELL_UNDEFINED};
    case DW_CFA_same_value:
        return (sc_cfi_cell){SC_CELL_UNCHANGED};
    default:
        sc_cursor_fail(&run->code);
        return (sc_cfi_cell){0};
    }
}

static void set_cell(program *run, uint8_t opcode, uint64_t number)
{
    run->row->columns[column_of(number)] = read_cell(run, opcode, column_of(number));
}

static void define_cfa(program *run, uint8_t opcode)
{
    sc_cfi_cell *cfa = &run->row->cfa;
    if (opcode == DW_CFA_def_cfa || opcode == DW_CFA_def_cfa_sf ||
        opcode == DW_CFA_def_cfa_register) {
        cfa->kind = SC_CELL_SUM;
        cfa->base = read_base(run);
    }
    if (opcode == DW_CFA_def_cfa || opcode == DW_CFA_def_cfa_offset)
        cfa->offset = (int64_t)sc_cursor_uleb(&run->code);
    else if (opcode != DW_CFA_def_cfa_register)
        cfa->offset = read_scaled(run, true);
}

static void remember_or_restore(program *run, bool remembers)
{
    if (run->remembered_count == (remembers ? MOST_REMEMBERED : 0))
        sc_cursor_fail(&run->code);
    else if (remembers)
        run->remembered[run->remembered_count++] = *run->row;
    else
        *run->row = run->remembered[--run->remembered_count];
}

static void execute(program *run, uint8_t opcode)
{
    const sc_cfi_entry *entry = run->entry;
    switch (opcode > OPERAND_BITS ? opcode & ~OPERAND_BITS : opcode) {
    case DW_CFA_advance_loc:
        run->vaddr += (opcode & OPERAND_BITS) * entry->code_factor;
        break;
    case DW_CFA_advance_loc1:
    case DW_CFA_advance_loc2:
    case DW_CFA_advance_loc4:
        run->vaddr += sc_cursor_uint(&run->code, (size_t)1 << (opcode - DW_CFA_advance_loc1)) *
                      entry->code_factor;
        break;
    case DW_CFA_set_loc:
        run->vaddr = sc_cfi_read_address(&entry->section, &run->code, entry->address_encoding);
        break;
    case DW_CFA_offset:
        set_cell(run, DW_CFA_offset_extended, opcode & OPERAND_BITS);
        break;
    case DW_CFA_restore:
        set_cell(run, DW_CFA_restore_extended, opcode & OPERAND_BITS);
        break;
    case DW_CFA_def_cfa:
    case DW_CFA_def_cfa_sf:
    case DW_CFA_def_cfa_register:
    case DW_CFA_def_cfa_offset:
    case DW_CFA_def_cfa_offset_sf:
        define_cfa(run, opcode);
        break;
    case DW_CFA_def_cfa_expression:
        run->row->cfa.kind = SC_CELL_EXPRESSION;
        run->row->cfa.expression = read_expression(run, false).expression;
        break;
    case DW_CFA_remember_state:
    case DW_CFA_restore_state:
        remember_or_restore(run, opcode == DW_CFA_remember_state);
        break;
    case DW_CFA_GNU_args_size:
        (void)sc_cursor_uleb(&run->code);
        break;
    case DW_CFA_nop:
    case DW_CFA_AARCH64_negate_ra_state: // Signatures are removed from every return address.
    case DW_CFA_AARCH64_negate_ra_state_with_pc:
        break;
    default:
        set_cell(run, opcode, sc_cursor_uleb(&run->code));
    }
}

static bool run_until(program *run, sc_span instructions, uint64_t vaddr)
{
    for (run->code = sc_cursor_of(instructions); run->code.left && run->vaddr <= vaddr;)
        execute(run, sc_cursor_u8(&run->code));
    return !run->code.overran;
}

bool sc_cfi_row_at(const sc_cfi_entry *entry, const sc_machine *machine, uint64_t vaddr,
                   sc_cfi_row *out)
{
    sc_cfi_row remembered[MOST_REMEMBERED];
    *out = (sc_cfi_row){0};
    program run = {entry,      machine,        .vaddr = entry->start,
                   .row = out, .initial = out, .remembered = remembered};
    if (!run_until(&run, entry->common_instructions, vaddr))
        return false;
    sc_cfi_row initial = *out;
    run.initial = &initial;
    return run_until(&run, entry->instructions, vaddr);
}
