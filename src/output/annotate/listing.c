#include "output/annotate/listing.h"

#include <inttypes.h>

#include "analysis/source/code_lines.h"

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

void sc_annotate_show_instructions(const sc_annotate_screen *screen, const sc_listing *listing,
                                   const sc_disassembly *code, const sc_session *session,
                                   sc_source_files *files)
{
    add_heading(screen, listing);
    for (size_t i = 0; i < listing->passages.count; i++)
        add_passage_title(screen, &listing->passages.items[i]);
    sc_buffer_add_char(screen->out, '\n');

    sc_code_lines lines = sc_code_lines_of(listing, code, session, files);
    for (size_t i = 0; i < lines.count; i++) {
        const sc_code_line *line = &lines.items[i];
        if (line->source.file)
            add_source_of_instruction(screen, listing, &line->source);
        sc_annotate_start_row(screen, line->cost);
        sc_buffer_printf(screen->out, "  %8" PRIx64 ":  ", line->instruction->vaddr);
        sc_annotate_add_text(screen, line->instruction->text);
        sc_annotate_end_line(screen);
    }
    SC_ARRAY_DEINIT(&lines);
}
