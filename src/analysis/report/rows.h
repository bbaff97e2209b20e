// The rows of a report: a profile's weight, grouped by the sort keys.
#ifndef SC_ANALYSIS_REPORT_ROWS_H
#define SC_ANALYSIS_REPORT_ROWS_H

#include "analysis/profile.h"
#include "analysis/report/row_table.h"
#include "base/keys.h"

typedef struct {
    sc_sort_keys keys;
    bool adds_callers;
    bool keeps_paths;    // For call graphs.
    bool starts_at_leaf; // Paths run from callee to caller.
    // Row filters. An empty set passes everything.
    sc_keys thread_names;
    sc_keys binaries;
    sc_keys symbols;
} sc_row_request;

void sc_row_request_deinit(sc_row_request *request);

// Returns the rows of each of the profile's events.
SC_NEVER_NULL sc_rows *sc_rows_create(const sc_profile *profile, const sc_row_request *request);
void sc_rows_destroy(sc_rows *rows, size_t event_count);

#endif
