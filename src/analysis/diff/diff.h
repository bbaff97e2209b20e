// What changed between two sets of runs, function by function.
#ifndef SC_ANALYSIS_DIFF_DIFF_H
#define SC_ANALYSIS_DIFF_DIFF_H

#include "analysis/diff/gate.h"
#include "analysis/model/costs.h"

// The probability that any function is reported as changed when none has.
#define SC_DIFF_RISK 0.05

typedef struct {
    const sc_profile *profile; // Loaded with `inputs_apart`: each input is a run.
    uint32_t event;
    sc_tally all; // Summed over the runs.
} sc_diff_side;

// Costs are means over a side's runs: of weights, or of shares if it is normalized.
typedef struct {
    sc_diff_side before;
    sc_diff_side after;
    bool is_normalized;
    sc_change whole; // Always in weights.
    // Every function that either side has: those whose own cost changed, those of which only the
    // total did, those whose cost moved, and then the noise.
    sc_diff_rows rows;
    size_t self_changes;
    size_t total_changes;
    size_t moves;
    double could_miss; // The largest change in a function that the margins allow, as a share.
    double cut_off[2]; // The share of each side whose stacks are cut off; 0 if nothing changed.
    bool is_drift_taken_out; // Of every change that was found.
    sc_gate_result result;
    sc_functions functions;
} sc_diff;

// Chooses the event to compare, and fails if the runs did not all record it alike. The profiles
// share a session, and must outlive the diff.
SC_MUST_USE sc_error *sc_diff_init(sc_diff *diff, sc_profile *before, sc_profile *after,
                                   bool normalize, sc_gate gate);
void sc_diff_deinit(sc_diff *diff);

#endif
