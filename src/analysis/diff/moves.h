// Cost that did not change, but is booked to another function: because of inlining, stacks that
// were cut off, or names that were lost. docs/commands/diff.md states the method.
#ifndef SC_ANALYSIS_DIFF_MOVES_H
#define SC_ANALYSIS_DIFF_MOVES_H

#include "analysis/diff/row.h"

static inline bool sc_cuts_are_unlike(const double cut_off[2])
{
    const double notable_share = 0.02;
    return cut_off[0] - cut_off[1] >= notable_share || cut_off[1] - cut_off[0] >= notable_share;
}

// Fills in each change's `moved`, and the share of each side's weight whose stacks are cut off.
// Uses up `stacks`.
void sc_moves_find(const sc_comparison *compared, sc_counted_stacks *stacks, double out_cut_off[2]);

#endif
