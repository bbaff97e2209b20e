#include "binary/kallsyms.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "base/workers.h"
#include "binary/elf/symbols.h"

enum { USUAL_LINE_SIZE = 40, PIECE_SIZE = 128 << 10 };

typedef struct {
    uint64_t address;
    const char *name;
} listed_symbol;

// Whole lines of the text, which one worker parses.
typedef struct {
    sc_lines lines;
    SC_ARRAY(listed_symbol) symbols;
    sc_arena names;
    size_t first_bad_line;
    bool hides_addresses;
    sc_symbol *place; // In the table.
} piece;

static bool is_code_type(char type)
{
    return type == 'T' || type == 't' || type == 'W' || type == 'w';
}

static bool add_line(piece *part, sc_span line, sc_buffer *scratch)
{
    uint64_t address;
    bool has_address = sc_span_parse_hex(sc_span_next_word(&line), &address);
    sc_span type = sc_span_next_word(&line);
    if (!has_address || type.size != 1 || !line.size)
        return false;
    if (!is_code_type(type.data[0]))
        return true;
    sc_span name = sc_span_next_word(&line);
    part->hides_addresses |= !address;
    if (!address || sc_is_mapping_symbol(name))
        return true;
    if (line.size) {
        scratch->count = 0;
        sc_buffer_add(scratch, name);
        sc_buffer_add_char(scratch, ' ');
        sc_buffer_add(scratch, sc_span_next_word(&line));
        name = sc_buffer_span(scratch);
    }
    SC_PUSH(&part->symbols, (listed_symbol){address, sc_arena_copy_span(&part->names, name).data});
    return true;
}

static void parse_piece(void *pieces, size_t index, unsigned thread SC_UNUSED)
{
    piece part = ((piece *)pieces)[index];
    SC_RESERVE(&part.symbols, part.lines.rest.size / USUAL_LINE_SIZE);
    sc_buffer scratch = {0};
    for (sc_span line; sc_lines_next(&part.lines, &line);) {
        if (!add_line(&part, line, &scratch) && !part.first_bad_line)
            part.first_bad_line = part.lines.number;
    }
    sc_buffer_deinit(&scratch);
    ((piece *)pieces)[index] = part;
}

static void place_piece(void *pieces, size_t index, unsigned thread SC_UNUSED)
{
    piece *part = (piece *)pieces + index;
    for (size_t i = 0; i < part->symbols.count; i++) {
        listed_symbol listed = part->symbols.items[i];
        part->place[i] =
            (sc_symbol){listed.address, UINT64_MAX - listed.address, listed.name, .is_label = true};
    }
    SC_ARRAY_DEINIT(&part->symbols);
}

sc_kallsyms sc_kallsyms_parse(sc_span text)
{
    SC_ARRAY(piece) pieces = {0};
    for (sc_lines lines = sc_lines_of(text); lines.rest.size;)
        SC_PUSH(&pieces, (piece){sc_lines_take(&lines, PIECE_SIZE)});
    sc_parallel_for(sc_team_size(), pieces.count, parse_piece, pieces.items);

    sc_kallsyms kallsyms = {sc_symbol_table_create(SC_PREFER_LAST_ALIAS)};
    size_t count = 0;
    for (size_t i = 0; i < pieces.count; i++)
        count += pieces.items[i].symbols.count;
    sc_symbol_table_reserve(kallsyms.table, count);
    for (size_t i = 0, line = 0; i < pieces.count; line += pieces.items[i++].lines.number) {
        piece *part = &pieces.items[i];
        kallsyms.hides_addresses |= part->hides_addresses;
        if (part->first_bad_line && !kallsyms.first_bad_line)
            kallsyms.first_bad_line = line + part->first_bad_line;
        part->place = sc_symbol_table_add_later(kallsyms.table, part->symbols.count, &part->names);
    }
    sc_parallel_for(sc_team_size(), pieces.count, place_piece, pieces.items);
    SC_ARRAY_DEINIT(&pieces);
    kallsyms.table = sc_symbol_table_finish(kallsyms.table);
    return kallsyms;
}

sc_span sc_kallsyms_plain_name(const char *name)
{
    return (sc_span){name, strcspn(name, " ")};
}
