// Stacks that lack their outer callers more often on one side than on the other.
#ifndef SC_ANALYSIS_DIFF_CUT_STACKS_H
#define SC_ANALYSIS_DIFF_CUT_STACKS_H

#include "analysis/diff/row.h"

// By function, the most that this can have changed its total by. To be freed. `is_lost` is from
// analysis/diff/lost_names.h, and `out_shares` gets the share of each side that is cut off.
SC_NEVER_NULL double *sc_cut_stacks_explain(const sc_functions *functions,
                                            const sc_counted_stacks *stacks, const bool *is_lost,
                                            double out_shares[2]);

#endif
