// Code that has names on one side and none on the other.
#ifndef SC_ANALYSIS_DIFF_LOST_NAMES_H
#define SC_ANALYSIS_DIFF_LOST_NAMES_H

#include "analysis/diff/row.h"

// By function, the part of its self change that this explains. To be freed. `out_is_lost` marks the
// unnamed functions of whose change that is most.
SC_NEVER_NULL double *sc_lost_names_explain(const sc_diff_rows *rows, const sc_functions *functions,
                                            bool *out_is_lost);

#endif
