#include "output/annotate/screen.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "binary/short_name.h"

enum { TAB_WIDTH = 8, HOT_PERCENT = 5, SHARE_WIDTH = 7 };

#define PLAIN "\x1b[0m"
#define RED "\x1b[31m"
#define YELLOW "\x1b[33m"

void sc_annotate_set_look(const sc_annotate_screen *screen, const char *look)
{
    if (screen->has_color)
        sc_buffer_add_text(screen->out, look);
}

void sc_annotate_end_line(const sc_annotate_screen *screen)
{
    while (sc_span_ends_with(sc_buffer_span(screen->out), " "))
        screen->out->count--;
    sc_annotate_set_look(screen, PLAIN);
    sc_buffer_add_char(screen->out, '\n');
}

void sc_annotate_add_text(const sc_annotate_screen *screen, sc_span text)
{
    size_t start = screen->out->count;
    for (sc_span before; sc_span_split(text, "\t", &before, &text);) {
        sc_utf8_add_printable(screen->out, before);
        sc_buffer_repeat(screen->out, ' ', TAB_WIDTH - (screen->out->count - start) % TAB_WIDTH);
    }
    sc_utf8_add_printable(screen->out, text);
}

void sc_annotate_add_short_name(const sc_annotate_screen *screen, const sc_name *name)
{
    sc_buffer label = {0};
    sc_short_name(sc_name_span(name), &label);
    sc_annotate_add_text(screen, sc_buffer_span(&label));
    sc_buffer_deinit(&label);
}

void sc_annotate_add_place(const sc_annotate_screen *screen, const sc_source_file *file,
                           uint32_t line)
{
    sc_annotate_add_text(screen, sc_span_base_name(sc_span_of(file->path)));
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

void sc_annotate_start_row(const sc_annotate_screen *screen, sc_cost cost)
{
    if (cost.total)
        sc_annotate_set_look(
            screen, sc_annotate_percent(&screen->style, cost.total) >= HOT_PERCENT ? RED : YELLOW);
    add_figure(screen, cost.self);
    add_figure(screen, cost.total);
}

void sc_annotate_add_column_titles(const sc_annotate_screen *screen, const char *last)
{
    int width = figure_width(screen);
    sc_annotate_set_look(screen, SC_LOOK_BOLD);
    sc_buffer_printf(screen->out, "%*s  %*s  %s", width, "Self", width, "Total", last);
    sc_annotate_end_line(screen);
}

void sc_annotate_add_unplaced(const sc_annotate_screen *screen, const sc_cost *by_outcome)
{
    for (sc_line_outcome why = SC_LINE_NOT_LOGGED; why < SC_LINE_OUTCOMES; why++) {
        if (!by_outcome[why].total)
            continue;
        sc_annotate_start_row(screen, by_outcome[why]);
        sc_buffer_printf(screen->out, "No line: %s.", sc_line_outcome_text(why));
        sc_annotate_end_line(screen);
    }
}
