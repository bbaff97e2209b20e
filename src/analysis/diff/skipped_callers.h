// Callers that a stack lacks, and into which its sampled function is inlined on the other side.
#ifndef SC_ANALYSIS_DIFF_SKIPPED_CALLERS_H
#define SC_ANALYSIS_DIFF_SKIPPED_CALLERS_H

#include "analysis/diff/row.h"

// Puts those callers back, in copies that `arena` holds. Returns, by function, the part of the
// change in its total that came from its being skipped. To be freed. `by_names` is from
// analysis/diff/lost_names.h.
SC_NEVER_NULL double *sc_skipped_callers_restore(const sc_comparison *compared,
                                                 const double *by_names, sc_counted_stacks *stacks,
                                                 sc_arena *arena);

#endif
