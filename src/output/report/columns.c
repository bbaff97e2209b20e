#include "output/report/columns.h"

#include <ctype.h>

#include "output/csv.h"
#include "output/percent.h"

typedef enum { SHARE, WEIGHT, SAMPLES, COUNTER, KEY, EVENT_NAME } column_kind;

struct sc_report_column {
    column_kind kind;
    bool is_self;
    size_t which; // The key, or the counter's event.
    char *title;
    size_t width;
    uint32_t measured_row; // The last that was formatted to find the width.
};

static void add_column(sc_report_columns *columns, sc_report_column column, const char *title,
                       const char *suffix)
{
    column.title = sc_format("%s%s%s", title, suffix ? "_" : "", suffix ? suffix : "");
    column.width = strlen(column.title);
    SC_PUSH(&columns->list, column);
}

// With callers added, a number comes as a pair: the total, then self.
static void add_numbers(sc_report_columns *columns, column_kind kind, size_t which,
                        const char *const titles[3], const char *suffix)
{
    bool is_pair = columns->report->request->adds_callers;
    if (is_pair)
        add_column(columns, (sc_report_column){kind, false, which}, titles[1], suffix);
    add_column(columns, (sc_report_column){kind, true, which}, titles[is_pair ? 2 : 0], suffix);
}

void sc_report_columns_init(sc_report_columns *columns, const sc_report *report)
{
    static const char *const share_titles[] = {"Overhead", "Children", "Self"};
    static const char *const count_titles[] = {"EventCount", "AccEventCount", "SelfEventCount"};
    const sc_report_style *style = &report->style;
    const sc_profile *profile = report->profile;
    *columns = (sc_report_columns){report};
    add_numbers(columns, style->shows_raw_periods ? WEIGHT : SHARE, 0, share_titles, NULL);
    if (style->shows_samples)
        add_column(columns, (sc_report_column){SAMPLES}, "Sample", NULL);
    if (style->shows_event_counts && !profile->counter_count)
        add_numbers(columns, WEIGHT, 0, count_titles, NULL);
    for (size_t i = 0; style->shows_event_counts && i < profile->counter_count; i++)
        add_numbers(columns, COUNTER, i, count_titles, profile->events.items[i].name->text);
    for (size_t i = 0; i < report->request->keys.count; i++) {
        sc_sort_key key = report->request->keys.items[i];
        add_column(columns, (sc_report_column){.kind = KEY, .which = key}, sc_sort_key_title(key),
                   NULL);
    }
    if (style->csv_separator && !style->shows_event_counts) {
        add_numbers(columns, WEIGHT, 0, count_titles, NULL);
        add_column(columns, (sc_report_column){EVENT_NAME}, "EventName", NULL);
    }
}

void sc_report_columns_deinit(sc_report_columns *columns)
{
    for (size_t i = 0; i < columns->list.count; i++)
        free(columns->list.items[i].title);
    SC_ARRAY_DEINIT(&columns->list);
}

static inline uint64_t number_in(const sc_report *report, const sc_report_column *column,
                                 const sc_rows *rows, uint32_t index)
{
    const sc_row *row = &rows->rows.items[index];
    size_t counter = index * report->profile->counter_count + column->which;
    if (column->kind == COUNTER)
        return rows->counters.items[2 * counter + column->is_self];
    if (column->kind == SAMPLES)
        return row->samples;
    return column->is_self ? row->self : row->total;
}

static inline void add_value(const sc_report *report, const sc_report_column *column,
                             uint32_t event, uint32_t index, sc_buffer *out)
{
    const sc_rows *rows = &report->rows[event];
    if (column->kind == KEY)
        sc_sort_key_format((sc_sort_key)column->which, &rows->rows.items[index].subject, out);
    else if (column->kind == EVENT_NAME)
        sc_buffer_add(out, sc_name_span(report->profile->events.items[event].name));
    else if (column->kind == SHARE)
        sc_percent_add(out, sc_percent(number_in(report, column, rows, index), rows->whole));
    else
        sc_buffer_add_decimal(out, number_in(report, column, rows, index));
}

// Spares most cells from being formatted twice.
static bool could_be_wider(const sc_report *report, const sc_report_column *column,
                           const sc_rows *rows, uint32_t index)
{
    if (column->kind != KEY)
        return number_in(report, column, rows, index) >
               number_in(report, column, rows, column->measured_row);
    sc_key_value own =
        sc_sort_key_value((sc_sort_key)column->which, &rows->rows.items[index].subject);
    return !own.name || column->which == SC_KEY_SOURCE_LINE || own.name->size > column->width;
}

void sc_report_columns_fit(sc_report_columns *columns, uint32_t event, size_t count)
{
    const sc_report *report = columns->report;
    const sc_rows *rows = &report->rows[event];
    sc_buffer cell = {0};
    for (size_t i = 0; i < count && !report->style.csv_separator; i++) {
        uint32_t row = rows->order.items[i];
        for (size_t j = 0; j + 1 < columns->list.count; j++) {
            sc_report_column *column = &columns->list.items[j];
            if (i && !could_be_wider(report, column, rows, row))
                continue;
            cell.count = 0;
            add_value(report, column, event, row, &cell);
            column->width = SC_MAX(column->width, cell.count);
            column->measured_row = row;
        }
    }
    sc_buffer_deinit(&cell);
}

// For the cell that `out` ends with. An id of -1 and the symbol "@plt" can run nothing, and stay as
// upstream has them.
static void encode_csv(sc_buffer *out, size_t start, const char *separator)
{
    sc_span cell = sc_span_skip(sc_buffer_span(out), start);
    bool needs_quotes = !*separator || sc_span_contains(cell, separator) ||
                        sc_span_contains(cell, "\"") || sc_span_contains(cell, "\n") ||
                        sc_span_contains(cell, "\r");
    if (!needs_quotes && (!cell.size || isalnum((unsigned char)cell.data[0]) ||
                          sc_span_is(cell, "-1") || sc_span_is(cell, "@plt")))
        return;
    sc_buffer plain = {0};
    sc_buffer_add(&plain, cell);
    out->count = start;
    sc_csv_add_text(out, sc_buffer_span(&plain), needs_quotes);
    sc_buffer_deinit(&plain);
}

static void end_cell(const sc_report_columns *columns, size_t index, size_t start, bool is_title,
                     sc_buffer *out)
{
    const char *separator = columns->report->style.csv_separator;
    if (separator && (*separator || !is_title))
        encode_csv(out, start, separator);
    if (index + 1 == columns->list.count)
        sc_buffer_add_char(out, '\n');
    else if (separator)
        sc_buffer_add_text(out, separator);
    else
        sc_buffer_repeat(out, ' ', columns->list.items[index].width + 2 - (out->count - start));
}

void sc_report_columns_add_titles(const sc_report_columns *columns, sc_buffer *out)
{
    for (size_t i = 0; i < columns->list.count; i++) {
        size_t start = out->count;
        sc_buffer_add_text(out, columns->list.items[i].title);
        end_cell(columns, i, start, true, out);
    }
}

void sc_report_columns_add_row(const sc_report_columns *columns, uint32_t event, uint32_t row,
                               sc_buffer *out)
{
    for (size_t i = 0; i < columns->list.count; i++) {
        size_t start = out->count;
        add_value(columns->report, &columns->list.items[i], event, row, out);
        end_cell(columns, i, start, false, out);
    }
}
