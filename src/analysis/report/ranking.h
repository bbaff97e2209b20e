// The order of a report's rows.
#ifndef SC_ANALYSIS_REPORT_RANKING_H
#define SC_ANALYSIS_REPORT_RANKING_H

#include "analysis/report/row_table.h"

// Marks the duplicates among the rows, and fills in their order.
void sc_rows_rank(sc_rows *rows, const sc_sort_keys *keys, unsigned jobs);

#endif
