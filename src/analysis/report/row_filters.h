// Says what a profile holds when a row filter names nothing in it.
#ifndef SC_ANALYSIS_REPORT_ROW_FILTERS_H
#define SC_ANALYSIS_REPORT_ROW_FILTERS_H

#include "analysis/report/rows.h"

// Silent if any event has a row.
void sc_row_filters_explain(const sc_profile *profile, const sc_row_request *request,
                            const sc_rows *rows);

#endif
