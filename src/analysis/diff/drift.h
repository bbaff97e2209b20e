// A machine's speed drifts from run to run, and all functions follow it. Judged against the others,
// a function can show a change that its own spread hides. docs/commands/diff.md states the method.
#ifndef SC_ANALYSIS_DIFF_DRIFT_H
#define SC_ANALYSIS_DIFF_DRIFT_H

#include "analysis/diff/row.h"

// Sets the drift and the margin of the self costs that then stand out, and returns how many do.
// Only for rows in weights, none of which has changed by itself.
size_t sc_drift_take_out(const sc_comparison *compared, const sc_counted_stacks *stacks,
                         const sc_series_shape shapes[2]);

#endif
