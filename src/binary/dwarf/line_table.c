#include "binary/dwarf/line_table.h"

#include "binary/dwarf/format.h"

enum { ROWS_PER_BOOKMARK = 48, LAST_OPCODE = 255 };

typedef struct {
    uint64_t address;
    sc_file_line place;
} row;

struct sc_line_bookmark {
    row row;
    size_t offset; // Of the instruction after that row's.
};

typedef enum { NO_ROW, ROW, END_OF_SEQUENCE, END_OF_PROGRAM } outcome;

static const row first_row = {.place = {1, 1}};

static sc_line_effect effect_of(const sc_line_header *header, unsigned opcode)
{
    bool is_special = opcode >= header->opcode_base;
    unsigned both = (is_special ? opcode : LAST_OPCODE) - header->opcode_base;
    uint16_t address_step = (uint16_t)(both / header->line_range * header->instruction_size);
    if (is_special)
        return (sc_line_effect){(uint32_t)(header->line_base + (int)(both % header->line_range)),
                                address_step, .is_simple = true, .adds_row = true};
    switch (opcode) {
    case 0:
    case DW_LNS_advance_pc:
    case DW_LNS_fixed_advance_pc:
        return (sc_line_effect){0};
    case DW_LNS_copy:
        return (sc_line_effect){.is_simple = true, .adds_row = true};
    case DW_LNS_const_add_pc:
        return (sc_line_effect){.address_step = address_step, .is_simple = true};
    case DW_LNS_advance_line:
        return (sc_line_effect){.is_simple = true, .has_operand = -1, .operand_moves_line = -1};
    case DW_LNS_set_file:
        return (sc_line_effect){.is_simple = true, .has_operand = -1, .operand_is_file = -1};
    default: {
        uint8_t operand_count = (uint8_t)header->operand_counts.data[opcode - 1];
        return (sc_line_effect){.is_simple = operand_count <= 1,
                                .has_operand = operand_count ? -1 : 0};
    }
    }
}

static inline outcome apply(sc_line_effect effect, uint32_t unsigned_operand,
                            uint32_t signed_operand, row *state)
{
    uint32_t is_file = (uint32_t)(int32_t)effect.operand_is_file;
    uint32_t moves_line = (uint32_t)(int32_t)effect.operand_moves_line;
    state->address += effect.address_step;
    state->place.line += effect.line_step;
    state->place.line += signed_operand & moves_line;
    state->place.file = (state->place.file & ~is_file) | (unsigned_operand & is_file);
    return effect.adds_row ? ROW : NO_ROW;
}

static outcome run_extended(sc_cursor *program, row *state)
{
    sc_cursor operation = sc_cursor_of(sc_cursor_bytes(program, sc_cursor_uleb(program)));
    uint8_t opcode = sc_cursor_u8(&operation);
    if (opcode == DW_LNE_set_address)
        state->address = sc_cursor_uint(&operation, operation.left);
    return opcode == DW_LNE_end_sequence ? END_OF_SEQUENCE : NO_ROW;
}

static SC_NO_INLINE outcome run_any(const sc_line_table *table, sc_cursor *program, row *state)
{
    if (!program->left)
        return END_OF_PROGRAM;
    uint8_t opcode = sc_cursor_u8(program);
    sc_line_effect effect = table->effects[opcode];
    if (effect.is_simple) {
        uint32_t operand =
            effect.has_operand ? (uint32_t)sc_cursor_leb(program, effect.operand_moves_line) : 0;
        return apply(effect, operand, operand, state);
    }
    if (opcode == 0)
        return run_extended(program, state);
    if (opcode == DW_LNS_advance_pc)
        state->address += sc_cursor_uleb(program) * table->header.instruction_size;
    else if (opcode == DW_LNS_fixed_advance_pc)
        state->address += sc_cursor_u16(program);
    else
        for (unsigned left = (uint8_t)table->header.operand_counts.data[opcode - 1]; left; left--)
            (void)sc_cursor_uleb(program);
    return NO_ROW;
}

// Which instruction comes next cannot be predicted, so the usual ones, with an operand of up to two
// bytes, are run without a branch.
static inline outcome run_one(const sc_line_table *table, size_t *offset, row *state)
{
    sc_span program = table->header.program;
    if (SC_LIKELY(program.size - *offset >= 3)) {
        const uint8_t *bytes = (const uint8_t *)program.data + *offset;
        sc_line_effect effect = table->effects[bytes[0]];
        uint32_t has_operand = (uint32_t)(int32_t)effect.has_operand;
        uint32_t is_long = bytes[1] >> 7;
        if (SC_LIKELY(effect.is_simple && !(bytes[1] & bytes[2] & has_operand & 0x80))) {
            uint32_t operand = (bytes[1] & 0x7fU) | (bytes[2] & -is_long) << 7;
            uint32_t sign = 0x40U << 7 * is_long;
            *offset += 1 + ((1 + is_long) & has_operand);
            return apply(effect, operand, (operand ^ sign) - sign, state);
        }
    }
    sc_cursor rest = sc_cursor_at(program, *offset);
    row moved = *state; // A copy, so that the state can stay in registers.
    outcome last = run_any(table, &rest, &moved);
    *state = moved;
    *offset = program.size - rest.left;
    return last;
}

static inline outcome run_rows(const sc_line_table *table, unsigned count, sc_line_bookmark *at)
{
    size_t offset = at->offset;
    row state = at->row;
    outcome last;
    do
        last = run_one(table, &offset, &state);
    while (last <= ROW && (count -= last == ROW));
    *at = (sc_line_bookmark){state, offset};
    return last;
}

// Each bookmark has the range of the same number, which lasts until the next one's row.
// Returns where the next sequence starts.
static size_t mark_sequence(sc_line_table *table, size_t offset, uint64_t lowest_code,
                            sc_range_entries *ranges)
{
    sc_line_bookmark at = {first_row, offset};
    outcome last = run_rows(table, 1, &at);
    // Discarded code starts at 0, or so high that its addresses wrap round.
    bool is_discarded = at.row.address < lowest_code || at.row.address >= UINT64_MAX - 1;
    while (last == ROW) {
        sc_line_bookmark mark = at;
        last = run_rows(table, ROWS_PER_BOOKMARK, &at);
        table->is_damaged |= last == END_OF_PROGRAM;
        if (is_discarded || last == END_OF_PROGRAM || at.row.address <= mark.row.address)
            continue;
        SC_PUSH(ranges, (sc_range_entry){mark.row.address, at.row.address,
                                         (uint32_t)table->bookmarks.count});
        SC_PUSH(&table->bookmarks, mark);
    }
    return at.offset;
}

void sc_line_table_read(sc_line_table *table, const sc_dwarf_unit *unit)
{
    table->is_damaged = !sc_line_header_read(&table->header, unit);
    if (!table->header.program.size)
        return;
    for (unsigned opcode = 0; opcode <= LAST_OPCODE; opcode++)
        table->effects[opcode] = effect_of(&table->header, opcode);
    sc_range_entries ranges = {0};
    for (size_t offset = 0; offset < table->header.program.size;)
        offset = mark_sequence(table, offset, unit->file->lowest_code, &ranges);
    // Where a linker has folded equal functions, the first is the one that it kept.
    sc_range_table_fill_lowest(&table->bookmark_at, &ranges);
    SC_ARRAY_DEINIT(&ranges);
}

void sc_line_table_deinit(sc_line_table *table)
{
    sc_line_header_deinit(&table->header);
    SC_ARRAY_DEINIT(&table->bookmarks);
    sc_range_table_deinit(&table->bookmark_at);
}

// Of the rows at one address, the last describes the instruction.
bool sc_line_table_find(const sc_line_table *table, uint64_t vaddr, sc_file_line *out)
{
    uint32_t number = sc_range_table_find(&table->bookmark_at, vaddr);
    if (number == SC_NO_RANGE)
        return false;
    const sc_line_bookmark *mark = &table->bookmarks.items[number];
    size_t offset = mark->offset;
    row state = mark->row;
    sc_file_line found = state.place;
    for (outcome last; (last = run_one(table, &offset, &state)) <= ROW && state.address <= vaddr;)
        found = last == ROW ? state.place : found;
    *out = found;
    return true;
}
