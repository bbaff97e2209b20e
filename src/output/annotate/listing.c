#include "output/annotate/listing.h"

#include <inttypes.h>

#include "analysis/source/levels.h"

static void add_heading(const sc_annotate_screen *screen, const sc_listing *listing)
{
    sc_annotate_add_column_titles(screen, "");
    sc_annotate_set_look(screen, SC_LOOK_BOLD);
    sc_annotate_start_row(screen, listing->cost);
    sc_annotate_add_text(screen, sc_name_span(listing->name));
    sc_buffer_add_text(screen->out, " in ");
    sc_annotate_add_text(screen, sc_name_span(listing->binary->shown));
    sc_annotate_end_line(screen);
}

static void add_passage_title(const sc_annotate_screen *screen, const sc_passage *passage)
{
    sc_annotate_set_look(screen, SC_LOOK_BOLD);
    sc_annotate_start_row(screen, passage->is_inlined ? passage->cost : (sc_cost){0});
    if (passage->is_inlined) {
        sc_annotate_add_short_name(screen, passage->function);
        sc_buffer_add_text(screen->out, ", inlined, from ");
    }
    sc_annotate_add_text(screen, sc_span_of(passage->file->path));
    if (!passage->file->is_readable)
        sc_buffer_add_text(screen->out, " (not found; see -s and --source-map)");
    sc_annotate_end_line(screen);
}

static void add_remark(const sc_annotate_screen *screen, const char *remark)
{
    sc_annotate_start_row(screen, (sc_cost){0});
    sc_buffer_add_text(screen->out, remark);
    sc_annotate_end_line(screen);
}

void sc_annotate_show_source(const sc_annotate_screen *screen, const sc_listing *listing)
{
    add_heading(screen, listing);
    sc_annotate_add_unplaced(screen, listing->unplaced);
    if (!listing->passages.count && listing->unplaced[SC_LINE_NOT_DESCRIBED].total)
        add_remark(screen, "No line table was found for it; --asm shows machine code without one.");
    for (size_t i = 0; i < listing->passages.count; i++) {
        const sc_passage *passage = &listing->passages.items[i];
        if (i)
            sc_buffer_add_char(screen->out, '\n');
        add_passage_title(screen, passage);
        for (size_t j = 0; j < passage->lines.count; j++) {
            const sc_listed_line *line = &passage->lines.items[j];
            if (j && line->number != line[-1].number + 1)
                add_remark(screen, "  ...");
            sc_annotate_start_row(screen, line->cost);
            sc_buffer_printf(screen->out, "%5" PRIu32 "  ", line->number);
            sc_annotate_add_text(screen, line->text);
            sc_annotate_end_line(screen);
        }
    }
}

static void add_source_of_instruction(const sc_annotate_screen *screen, const sc_listing *listing,
                                      const sc_level *level)
{
    sc_annotate_set_look(screen, SC_LOOK_FAINT);
    sc_annotate_start_row(screen, (sc_cost){0});
    sc_annotate_add_place(screen, level->file, level->line);
    if (level->function != listing->name) {
        sc_buffer_add_text(screen->out, " in ");
        sc_annotate_add_short_name(screen, level->function);
    }
    sc_buffer_add_text(screen->out, "  ");
    sc_annotate_add_text(screen, sc_span_trim(sc_source_line(level->file, level->line)));
    sc_annotate_end_line(screen);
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
        }
    }
    return cost;
}

// Of a symbol that the listed function is inlined into, only its own code is shown.
static bool is_listed(const sc_listing *listing, const sc_frame *symbol, const sc_levels *levels)
{
    for (size_t i = 0; i < levels->count; i++)
        if (levels->items[i].function == listing->name)
            return true;
    return symbol->name == listing->name;
}

void sc_annotate_show_instructions(const sc_annotate_screen *screen, const sc_listing *listing,
                                   const sc_disassembly *code, const sc_session *session,
                                   sc_source_files *files)
{
    add_heading(screen, listing);
    for (size_t i = 0; i < listing->passages.count; i++)
        add_passage_title(screen, &listing->passages.items[i]);
    sc_buffer_add_char(screen->out, '\n');

    const sc_frame *const *symbol = listing->symbols.items;
    const sc_frame *const *last_symbol = symbol + listing->symbols.count - 1;
    size_t next_address = 0;
    sc_level shown = {0};
    sc_levels levels;
    for (size_t i = 0; i < code->instructions.count; i++) {
        const sc_instruction *instruction = &code->instructions.items[i];
        while (symbol < last_symbol && symbol[1]->symbol_vaddr <= instruction->vaddr)
            symbol++;
        sc_levels_find(session, files, *symbol, instruction->vaddr, &levels);
        sc_cost cost = take_cost(listing, instruction, &next_address);
        if (!cost.total && !is_listed(listing, *symbol, &levels))
            continue;
        if (levels.count &&
            (levels.items->file != shown.file || levels.items->line != shown.line)) {
            shown = levels.items[0];
            add_source_of_instruction(screen, listing, &shown);
        }
        sc_annotate_start_row(screen, cost);
        sc_buffer_printf(screen->out, "  %8" PRIx64 ":  ", instruction->vaddr);
        sc_annotate_add_text(screen, instruction->text);
        sc_annotate_end_line(screen);
    }
}
