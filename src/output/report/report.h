// `scorch report`: ranked rows and their call graphs, as text, CSV or JSON.
#ifndef SC_OUTPUT_REPORT_REPORT_H
#define SC_OUTPUT_REPORT_REPORT_H

#include "analysis/report/call_graph.h"
#include "analysis/report/rows.h"
#include "base/writer.h"

typedef struct {
    bool shows_samples;
    bool shows_raw_periods;
    bool shows_event_counts;
    bool shows_every_graph;     // Also those of duplicate rows.
    bool shows_shares_of_whole; // In graphs, and not those of each parent.
    double least_row_percent;
    const char *csv_separator; // NULL for aligned text.
    sc_graph_limits limits;
} sc_report_style;

typedef struct {
    const sc_profile *profile;
    const sc_row_request *request;
    const sc_rows *rows; // By event.
    sc_report_style style;
} sc_report;

// As `simpleperf report` prints it.
SC_MUST_USE sc_error *sc_report_write_text(const sc_report *report, sc_writer *writer);
SC_MUST_USE sc_error *sc_report_write_json(const sc_report *report, sc_writer *writer);

// How many of the heaviest rows the percentage limit leaves.
size_t sc_report_row_count(const sc_report *report, const sc_rows *rows);
bool sc_report_has_graphs(const sc_report *report);
// Given that the report has graphs.
bool sc_report_shows_graph_of(const sc_report *report, const sc_row *row);
// Prepares the graphs that will be shown.
void sc_report_find_graphs(const sc_report *report, const sc_rows *rows, sc_call_graphs *out);
// The arguments of the recorder that made the first input, joined by spaces.
void sc_report_add_command_line(const sc_report *report, sc_buffer *out);

#endif
