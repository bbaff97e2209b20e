// What changed between two sets of runs, function by function.
#ifndef SC_ANALYSIS_DIFF_DIFF_H
#define SC_ANALYSIS_DIFF_DIFF_H

#include "analysis/diff/change.h"
#include "analysis/model/costs.h"

// The probability that any function is reported as changed when none has.
#define SC_DIFF_RISK 0.05

typedef struct {
    const sc_profile *profile; // Loaded with `inputs_apart`: each input is a run.
    uint32_t event;
    sc_tally all; // Summed over the runs.
} sc_diff_side;

typedef enum {
    SC_VERDICT_NOISE,
    SC_VERDICT_SLOWER,
    SC_VERDICT_FASTER,
    SC_VERDICT_NEW, // Slower, and never sampled before.
    SC_VERDICT_GONE,
} sc_verdict;

typedef struct {
    const sc_function *function;
    sc_change self;
    sc_change total;
    sc_verdict verdict; // About `self` if that changed, or else about `total`.
} sc_diff_row;

// Costs are means over a side's runs: of weights, or of shares if it is normalized.
typedef struct {
    sc_diff_side before;
    sc_diff_side after;
    bool is_normalized;
    sc_change whole; // Always in weights.
    // Every function that either side has: those whose own cost changed, then those of which only
    // the total did, then the noise.
    SC_ARRAY(sc_diff_row) rows;
    size_t self_changes;
    size_t total_changes;
    sc_functions functions;
} sc_diff;

// Chooses the event to compare, and fails if the runs did not all record it alike. The profiles
// share a session, and must outlive the diff.
SC_MUST_USE sc_error *sc_diff_init(sc_diff *diff, sc_profile *before, sc_profile *after,
                                   bool normalize);
void sc_diff_deinit(sc_diff *diff);

// The larger of the row's significant rises, as a share of the whole before; 0 if it has none.
double sc_diff_slowdown(const sc_diff *diff, const sc_diff_row *row);

// "noise", "slower", "faster", "new" or "gone".
const char *sc_verdict_word(sc_verdict verdict);

#endif
