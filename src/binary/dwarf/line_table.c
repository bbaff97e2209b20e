#include "binary/dwarf/line_table.h"

#include "binary/dwarf/format.h"

enum { ROWS_PER_BOOKMARK = 64, LAST_OPCODE = 255 };

typedef struct {
    uint64_t address;
    sc_file_line place;
} row;

struct sc_line_bookmark {
    row row;
    size_t offset; // Of the instruction after that row's.
};

typedef enum { NO_ROW, ROW, END_OF_SEQUENCE } outcome;

static const row first_row = {.place = {1, 1}};

static void advance(const sc_line_header *header, row *state, uint64_t instructions)
{
    state->address += instructions * header->instruction_size;
}

static outcome run_extended(sc_cursor *program, row *state)
{
    sc_cursor operation = sc_cursor_of(sc_cursor_bytes(program, sc_cursor_uleb(program)));
    uint8_t opcode = sc_cursor_u8(&operation);
    if (opcode == DW_LNE_set_address)
        state->address = sc_cursor_uint(&operation, operation.left);
    return opcode == DW_LNE_end_sequence ? END_OF_SEQUENCE : NO_ROW;
}

// NO_ROW at the end of the program.
static inline outcome next_row(const sc_line_header *header, sc_cursor *program, row *state)
{
    while (program->left) {
        unsigned opcode = sc_cursor_u8(program);
        if (opcode >= header->opcode_base) {
            unsigned both = opcode - header->opcode_base;
            advance(header, state, both / header->line_range);
            state->place.line += (uint32_t)header->line_base + both % header->line_range;
            return ROW;
        }
        switch (opcode) {
        case 0:
            if (run_extended(program, state) == END_OF_SEQUENCE)
                return END_OF_SEQUENCE;
            break;
        case DW_LNS_copy:
            return ROW;
        case DW_LNS_advance_pc:
            advance(header, state, sc_cursor_uleb(program));
            break;
        case DW_LNS_advance_line:
            state->place.line += (uint32_t)sc_cursor_sleb(program);
            break;
        case DW_LNS_set_file:
            state->place.file = (uint32_t)sc_cursor_uleb(program);
            break;
        case DW_LNS_const_add_pc:
            advance(header, state,
                    (unsigned)(LAST_OPCODE - header->opcode_base) / header->line_range);
            break;
        case DW_LNS_set_column: // Frequent, so not left to the default.
            (void)sc_cursor_uleb(program);
            break;
        case DW_LNS_negate_stmt:
            break;
        case DW_LNS_fixed_advance_pc:
            state->address += sc_cursor_u16(program);
            break;
        default:
            for (unsigned left = (uint8_t)header->operand_counts.data[opcode - 1]; left; left--)
                (void)sc_cursor_uleb(program);
        }
    }
    return NO_ROW;
}

// Each bookmark has the range of the same number, which lasts until the next one's row.
static void mark_sequence(sc_line_table *table, sc_cursor *program, uint64_t lowest_code,
                          sc_range_entries *ranges)
{
    const sc_line_header *header = &table->header;
    row state = first_row;
    outcome last = next_row(header, program, &state);
    // Discarded code starts at 0, or so high that its addresses wrap round.
    bool is_discarded = state.address < lowest_code || state.address >= UINT64_MAX - 1;
    while (last == ROW) {
        sc_line_bookmark mark = {state, header->program.size - program->left};
        for (unsigned rows = 0; last == ROW && rows < ROWS_PER_BOOKMARK; rows++)
            last = next_row(header, program, &state);
        if (is_discarded || last == NO_ROW || state.address <= mark.row.address)
            continue;
        SC_PUSH(ranges, (sc_range_entry){mark.row.address, state.address,
                                         (uint32_t)table->bookmarks.count});
        SC_PUSH(&table->bookmarks, mark);
    }
}

void sc_line_table_read(sc_line_table *table, const sc_dwarf_unit *unit)
{
    sc_line_header_read(&table->header, unit);
    sc_range_entries ranges = {0};
    for (sc_cursor program = sc_cursor_of(table->header.program); program.left;)
        mark_sequence(table, &program, unit->file->lowest_code, &ranges);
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
    sc_cursor program = sc_cursor_at(table->header.program, mark->offset);
    row state = mark->row;
    do
        *out = state.place;
    while (next_row(&table->header, &program, &state) == ROW && state.address <= vaddr);
    return true;
}
