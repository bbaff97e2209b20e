#include "analysis/source/code_lines.h"

#include "base/map.h"
#include "symbols/instructions.h"

sc_error *sc_listing_disassemble(const sc_listing *listing, const char *disassembler,
                                 sc_disassembly *code)
{
    for (size_t i = 0; i < listing->symbols.count; i++)
        SC_TRY(sc_frame_disassemble(listing->symbols.items[i], disassembler, code));
    if (code->instructions.count)
        return NULL;
    return sc_error_create(SC_ERROR_UNSUPPORTED,
                           "%s: the machine code of %s was not found; 'scorch symbols --all' shows "
                           "where the binary was sought",
                           listing->binary->shown->text, listing->name->text);
}

// A caller's address may lie anywhere within its call instruction.
static sc_cost take_cost(const sc_listing *listing, const sc_instruction *instruction, size_t *next)
{
    sc_cost cost = {0};
    for (; *next < listing->addresses.count; ++*next) {
        const sc_address_cost *address = &listing->addresses.items[*next];
        if (address->vaddr >= instruction->end)
            break;
        if (address->vaddr >= instruction->vaddr) {
            cost.self += address->cost.self;
            cost.total += address->cost.total;
            if (address->reentry.vaddr < instruction->end)
                cost.total -= address->reentry.weight;
        }
    }
    return cost;
}

static bool is_listed(const sc_listing *listing, const sc_frame *symbol, const sc_levels *levels)
{
    for (size_t i = 0; i < levels->count; i++)
        if (levels->items[i].function == listing->name)
            return true;
    return symbol->name == listing->name;
}

sc_code_lines sc_code_lines_of(const sc_listing *listing, const sc_disassembly *code,
                               const sc_session *session, sc_source_files *files)
{
    sc_code_lines lines = {0};
    const sc_frame *const *symbol = listing->symbols.items;
    const sc_frame *const *last_symbol = symbol + listing->symbols.count - 1;
    size_t next_address = 0;
    sc_level last = {0};
    sc_levels levels;
    for (size_t i = 0; i < code->instructions.count; i++) {
        const sc_instruction *instruction = &code->instructions.items[i];
        while (symbol < last_symbol && symbol[1]->symbol_vaddr <= instruction->vaddr)
            symbol++;
        sc_levels_find(session, files, *symbol, instruction->vaddr, &levels);
        sc_code_line line = {instruction, take_cost(listing, instruction, &next_address)};
        if (!line.cost.total && !is_listed(listing, *symbol, &levels))
            continue;
        if (levels.count && (levels.items->file != last.file || levels.items->line != last.line))
            line.source = last = levels.items[0];
        SC_PUSH(&lines, line);
    }
    return lines;
}

// Both disassemblers write an address as "1139 <f(int)+0x19>"; llvm-objdump may add "@ imm = #4".
static bool split_off_address(sc_code_line *line, uint64_t *vaddr)
{
    sc_span before;
    sc_span symbol;
    sc_span rest;
    line->operation = line->instruction->text;
    if (!sc_span_split(line->operation, " <", &before, &symbol) ||
        !sc_span_split_last(symbol, '>', &symbol, &rest))
        return false;
    size_t start = before.size;
    while (start && !strchr(" \t,", before.data[start - 1]))
        start--;
    if (!sc_span_parse_hex(sc_span_skip(before, start), vaddr))
        return false;
    line->operation = sc_span_head(before, start);
    line->symbol = symbol;
    return true;
}

// A call, a load of an address, or a remark on an operand can name the function's own code too.
static bool is_jump(sc_span operation)
{
    static const char *const others[] = {"call", "callq", "calll", "bl", "blx", "jal"};
    sc_span text = sc_span_trim(operation);
    if (sc_span_ends_with(text, "#") || sc_span_ends_with(text, "@") ||
        sc_span_ends_with(text, ";") || sc_span_ends_with(text, "//"))
        return false;
    sc_span mnemonic = sc_span_next_word(&text);
    for (size_t i = 0; i < SC_COUNT(others); i++)
        if (sc_span_is(mnemonic, others[i]))
            return false;
    return !sc_span_starts_with(mnemonic, "adr") && !sc_span_starts_with(mnemonic, "ld");
}

void sc_code_lines_link(sc_code_lines *lines)
{
    sc_map places = {0};
    for (uint32_t i = 0; i < lines->count; i++)
        sc_map_get(&places, lines->items[i].instruction->vaddr, i);
    for (size_t i = 0; i < lines->count; i++) {
        sc_code_line *line = &lines->items[i];
        uint64_t vaddr;
        const uint32_t *place = split_off_address(line, &vaddr) && is_jump(line->operation)
                                    ? sc_map_find(&places, vaddr)
                                    : NULL;
        if (place) {
            line->target = *place + 1;
            lines->items[*place].label = 1;
        }
    }
    uint32_t labels = 0;
    for (size_t i = 0; i < lines->count; i++)
        lines->items[i].label = lines->items[i].label ? ++labels : 0;
    sc_map_deinit(&places);
}
