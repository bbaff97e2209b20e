// The columns of a report in text or CSV.
#ifndef SC_OUTPUT_REPORT_COLUMNS_H
#define SC_OUTPUT_REPORT_COLUMNS_H

#include "output/report/report.h"

typedef struct sc_report_column sc_report_column;

typedef struct {
    const sc_report *report;
    SC_ARRAY(sc_report_column) list;
} sc_report_columns;

void sc_report_columns_init(sc_report_columns *columns, const sc_report *report);
void sc_report_columns_deinit(sc_report_columns *columns);

// Widens the columns to fit the first `count` rows of an event. They never narrow again.
void sc_report_columns_fit(sc_report_columns *columns, uint32_t event, size_t count);

void sc_report_columns_add_titles(const sc_report_columns *columns, sc_buffer *out);
void sc_report_columns_add_row(const sc_report_columns *columns, uint32_t event, uint32_t row,
                               sc_buffer *out);

#endif
