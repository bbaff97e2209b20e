// What the report's formats share.
#include "output/report/report.h"

size_t sc_report_row_count(const sc_report *report, const sc_rows *rows)
{
    double least = (double)rows->whole * report->style.least_row_percent / 100.0;
    size_t count = 0;
    while (count < rows->order.count &&
           (double)rows->rows.items[rows->order.items[count]].total >= least)
        count++;
    return count;
}

bool sc_report_has_graphs(const sc_report *report)
{
    return report->request->keeps_paths &&
           sc_sort_keys_contain(&report->request->keys, SC_KEY_SYMBOL);
}

bool sc_report_shows_graph_of(const sc_report *report, const sc_row *row)
{
    return report->style.shows_every_graph || !row->is_duplicate;
}

void sc_report_find_graphs(const sc_report *report, const sc_rows *rows, sc_call_graphs *out)
{
    bool *is_wanted = sc_alloc_zeroed(rows->rows.count, sizeof *is_wanted);
    size_t count = sc_report_has_graphs(report) ? sc_report_row_count(report, rows) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = rows->order.items[i];
        is_wanted[row] = sc_report_shows_graph_of(report, &rows->rows.items[row]);
    }
    sc_call_graphs_init(out, rows, is_wanted);
    free(is_wanted);
}

void sc_report_add_command_line(const sc_report *report, sc_buffer *out)
{
    const sc_text_list *words = &report->profile->inputs.items[0].info.command_line;
    for (size_t i = 0; i < words->count; i++) {
        sc_buffer_repeat(out, ' ', i > 0);
        sc_buffer_add_text(out, words->items[i]);
    }
}
