// Frames that one side has and the other lacks, as after inlining or a tail call.
#ifndef SC_ANALYSIS_DIFF_INLINING_H
#define SC_ANALYSIS_DIFF_INLINING_H

#include "analysis/diff/row.h"

// By function, the parts of its changes that this explains. To be freed. `is_lost` is from
// analysis/diff/lost_names.h.
SC_NEVER_NULL sc_moved *sc_inlining_explain(const sc_functions *functions,
                                            const sc_counted_stacks *stacks, const bool *is_lost,
                                            bool has_unlike_cuts);

#endif
