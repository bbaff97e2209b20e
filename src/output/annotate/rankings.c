#include "output/annotate/rankings.h"

#include "base/text_width.h"

enum { RANKED_ROWS = 10, NOTABLE_PERCENT = 1, WIDEST_LABEL = 48 };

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
    sc_annotate_add_column_titles(screen, title);
    for (size_t i = 0; i < ranked_count(rows); i++) {
        const sc_cost_row *row = &rows->items[i];
        sc_annotate_start_row(screen, row->cost);
        sc_annotate_add_short_name(screen, row->name);
        sc_buffer_add_text(screen->out, "  (");
        sc_annotate_add_text(screen, sc_span_base_name(sc_name_span(row->frame->binary->shown)));
        sc_buffer_add_char(screen->out, ')');
        sc_annotate_end_line(screen);
    }
}

static void add_line_label(const sc_annotate_screen *screen, const sc_hot_line *line)
{
    sc_annotate_add_place(screen, line->source, line->row.line);
    sc_buffer_add_text(screen->out, " in ");
    sc_annotate_add_short_name(screen, line->row.name);
}

static void add_hot_line(const sc_annotate_screen *screen, const sc_hot_line *line,
                         size_t label_width)
{
    sc_annotate_start_row(screen, line->row.cost);
    size_t start = screen->out->count;
    add_line_label(screen, line);
    size_t width = sc_text_width(sc_span_skip(sc_buffer_span(screen->out), start));
    sc_buffer_repeat(screen->out, ' ', 2 + SC_MAX(label_width, width) - width);
    sc_annotate_add_text(screen, sc_span_trim(sc_source_line(line->source, line->row.line)));
    sc_annotate_end_line(screen);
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
    if (costs->methods_without_lines.count) {
        add_functions(screen, &costs->methods_without_lines,
                      "Java and JIT code that has no line is ranked by method.", "Method");
        sc_annotate_add_unplaced(screen, costs->unplaced);
    }
    size_t count = SC_MIN(costs->hot_lines.count, RANKED_ROWS);
    if (!count)
        return;
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        sc_buffer place = {0};
        add_line_label(&(sc_annotate_screen){.out = &place}, &costs->hot_lines.items[i]);
        width = SC_MAX(width, sc_text_width(sc_buffer_span(&place)));
        sc_buffer_deinit(&place);
    }
    sc_buffer_add_char(screen->out, '\n');
    sc_annotate_add_column_titles(screen, "Hottest lines");
    for (size_t i = 0; i < count; i++)
        add_hot_line(screen, &costs->hot_lines.items[i], SC_MIN(width, WIDEST_LABEL));
}
