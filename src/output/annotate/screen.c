#include "output/annotate/screen.h"

#include <inttypes.h>

#include "analysis/source/levels.h"
#include "base/utf8.h"
#include "binary/short_name.h"

enum {
    RANKED_ROWS = 10,
    TAB_WIDTH = 8,
    NOTABLE_PERCENT = 1,
    HOT_PERCENT = 5,
    SHARE_WIDTH = 7,
    WIDEST_LABEL = 48
};

#define PLAIN "\x1b[0m"
#define BOLD "\x1b[1m"
#define FAINT "\x1b[2m"
#define RED "\x1b[31m"
#define YELLOW "\x1b[33m"

static void set_look(const sc_annotate_screen *screen, const char *look)
{
    if (screen->has_color)
        sc_buffer_add_text(screen->out, look);
}

static void end_line(const sc_annotate_screen *screen)
{
    while (sc_span_ends_with(sc_buffer_span(screen->out), " "))
        screen->out->count--;
    set_look(screen, PLAIN);
    sc_buffer_add_char(screen->out, '\n');
}

static void add_text(const sc_annotate_screen *screen, sc_span text)
{
    size_t start = screen->out->count;
    for (sc_span before; sc_span_split(text, "\t", &before, &text);) {
        sc_utf8_add_printable(screen->out, before);
        sc_buffer_repeat(screen->out, ' ', TAB_WIDTH - (screen->out->count - start) % TAB_WIDTH);
    }
    sc_utf8_add_printable(screen->out, text);
}

static void add_short_name(const sc_annotate_screen *screen, const sc_name *name)
{
    sc_buffer label = {0};
    sc_short_name(sc_name_span(name), &label);
    add_text(screen, sc_buffer_span(&label));
    sc_buffer_deinit(&label);
}

static void add_place(const sc_annotate_screen *screen, const sc_source_file *file, uint32_t line)
{
    add_text(screen, sc_span_base_name(sc_span_of(file->path)));
    sc_buffer_printf(screen->out, ":%" PRIu32, line);
}

static int figure_width(const sc_annotate_screen *screen)
{
    int digits = 0;
    for (uint64_t rest = screen->style.whole; screen->style.raw_period && rest; rest /= 10)
        digits++;
    return SC_MAX(digits, SHARE_WIDTH);
}

static void add_figure(const sc_annotate_screen *screen, uint64_t weight)
{
    sc_buffer figure = {0};
    if (weight)
        sc_annotate_add_value(&figure, &screen->style, weight);
    sc_buffer_printf(screen->out, "%*s  ", figure_width(screen), sc_buffer_text(&figure));
    sc_buffer_deinit(&figure);
}

// Starts a line with its cost, in a colour for how hot it is.
static void start_row(const sc_annotate_screen *screen, sc_cost cost)
{
    if (cost.total)
        set_look(screen,
                 sc_annotate_percent(&screen->style, cost.total) >= HOT_PERCENT ? RED : YELLOW);
    add_figure(screen, cost.self);
    add_figure(screen, cost.total);
}

static void add_column_titles(const sc_annotate_screen *screen, const char *last)
{
    int width = figure_width(screen);
    set_look(screen, BOLD);
    sc_buffer_printf(screen->out, "%*s  %*s  %s", width, "Self", width, "Total", last);
    end_line(screen);
}

// How many rows to show: those that were sampled, or if there are none, those that called.
static size_t ranked_count(const sc_cost_rows *rows)
{
    size_t count = 0;
    while (count < SC_MIN(rows->count, RANKED_ROWS) &&
           (rows->items[count].cost.self || !rows->items[0].cost.self))
        count++;
    return count;
}

static void add_functions(const sc_annotate_screen *screen, const sc_cost_rows *rows,
                          const char *reason, const char *title)
{
    sc_buffer_printf(screen->out, "\n%s\n", reason);
    add_column_titles(screen, title);
    for (size_t i = 0; i < ranked_count(rows); i++) {
        const sc_cost_row *row = &rows->items[i];
        start_row(screen, row->cost);
        add_short_name(screen, row->name);
        sc_buffer_add_text(screen->out, "  (");
        add_text(screen, sc_span_base_name(sc_name_span(row->binary->shown)));
        sc_buffer_add_char(screen->out, ')');
        end_line(screen);
    }
}

static void add_line_label(const sc_annotate_screen *screen, const sc_hot_line *line)
{
    add_place(screen, line->source, line->row.line);
    sc_buffer_add_text(screen->out, " in ");
    add_short_name(screen, line->row.name);
}

static void add_hot_line(const sc_annotate_screen *screen, const sc_hot_line *line,
                         size_t label_width)
{
    start_row(screen, line->row.cost);
    size_t start = screen->out->count;
    add_line_label(screen, line);
    size_t width = screen->out->count - start;
    sc_buffer_repeat(screen->out, ' ', 2 + SC_MAX(label_width, width) - width);
    add_text(screen, sc_span_trim(sc_source_line(line->source, line->row.line)));
    end_line(screen);
}

void sc_annotate_show_rankings(const sc_annotate_screen *screen, const sc_source_costs *costs)
{
    const sc_cost_rows *functions = &costs->functions_without_lines;
    // Beside real lines, a trace of kernel time is not worth a table.
    double least = costs->hot_lines.count ? NOTABLE_PERCENT : 0;
    if (functions->count &&
        sc_annotate_percent(&screen->style, functions->items[0].cost.self) > least)
        add_functions(screen, functions,
                      "No debug information was found for this code, so it is ranked by function.",
                      "Function");
    if (costs->methods_without_lines.count)
        add_functions(
            screen, &costs->methods_without_lines,
            "Java and JIT code is recorded without line tables, so it is ranked by method.",
            "Method");
    size_t count = SC_MIN(costs->hot_lines.count, RANKED_ROWS);
    if (!count)
        return;
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        sc_buffer place = {0};
        add_line_label(&(sc_annotate_screen){.out = &place}, &costs->hot_lines.items[i]);
        width = SC_MAX(width, place.count);
        sc_buffer_deinit(&place);
    }
    sc_buffer_add_char(screen->out, '\n');
    add_column_titles(screen, "Hottest lines");
    for (size_t i = 0; i < count; i++)
        add_hot_line(screen, &costs->hot_lines.items[i], SC_MIN(width, WIDEST_LABEL));
}

static void add_heading(const sc_annotate_screen *screen, const sc_listing *listing)
{
    add_column_titles(screen, "");
    set_look(screen, BOLD);
    start_row(screen, listing->cost);
    add_text(screen, sc_name_span(listing->name));
    sc_buffer_add_text(screen->out, " in ");
    add_text(screen, sc_name_span(listing->binary->shown));
    end_line(screen);
}

static void add_passage_title(const sc_annotate_screen *screen, const sc_passage *passage)
{
    set_look(screen, BOLD);
    start_row(screen, passage->is_inlined ? passage->cost : (sc_cost){0});
    if (passage->is_inlined) {
        add_short_name(screen, passage->function);
        sc_buffer_add_text(screen->out, ", inlined, from ");
    }
    add_text(screen, sc_span_of(passage->file->path));
    if (!passage->file->is_readable)
        sc_buffer_add_text(screen->out, " (not found; see -s and --source-map)");
    end_line(screen);
}

static void add_remark(const sc_annotate_screen *screen, const char *remark)
{
    start_row(screen, (sc_cost){0});
    sc_buffer_add_text(screen->out, remark);
    end_line(screen);
}

void sc_annotate_show_source(const sc_annotate_screen *screen, const sc_listing *listing)
{
    add_heading(screen, listing);
    if (!listing->passages.count)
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
            start_row(screen, line->cost);
            sc_buffer_printf(screen->out, "%5" PRIu32 "  ", line->number);
            add_text(screen, line->text);
            end_line(screen);
        }
    }
}

static void add_source_of_instruction(const sc_annotate_screen *screen, const sc_listing *listing,
                                      const sc_level *level)
{
    set_look(screen, FAINT);
    start_row(screen, (sc_cost){0});
    add_place(screen, level->file, level->line);
    if (level->function != listing->name) {
        sc_buffer_add_text(screen->out, " in ");
        add_short_name(screen, level->function);
    }
    sc_buffer_add_text(screen->out, "  ");
    add_text(screen, sc_span_trim(sc_source_line(level->file, level->line)));
    end_line(screen);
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
        start_row(screen, cost);
        sc_buffer_printf(screen->out, "  %8" PRIx64 ":  ", instruction->vaddr);
        add_text(screen, instruction->text);
        end_line(screen);
    }
}
