// Telling a change in a cost from noise. docs/commands/diff.md states the method.
#ifndef SC_ANALYSIS_DIFF_CHANGE_H
#define SC_ANALYSIS_DIFF_CHANGE_H

#include "analysis/model/tally.h"

// One cost over the runs of one side. A run without that cost need not be added.
typedef struct {
    double sum;
    double sum_of_squares;
    double sampling_variance; // Of `sum`.
} sc_series;

// Adds a run's cost as a weight, or as a share of the run.
void sc_series_add_weight(sc_series *series, sc_tally cost);
void sc_series_add_share(sc_series *series, sc_tally cost, sc_tally run);

enum { SC_RUNS_FOR_SPREAD = 4 }; // On each side, for their spread to decide alone.

// What all the series of a side have in common.
typedef struct {
    uint32_t runs;
    double grain; // What one sample adds to a mean over the runs, on average; 0 without samples.
} sc_series_shape;

typedef enum {
    SC_VERDICT_NOISE,
    SC_VERDICT_SLOWER,
    SC_VERDICT_FASTER,
    SC_VERDICT_NEW, // Slower, and never sampled before.
    SC_VERDICT_GONE,
    SC_VERDICT_MOVED, // Changed only by cost that another function has on the other side.
} sc_verdict;

// "noise", "slower", "faster", "new", "gone" or "moved".
const char *sc_verdict_word(sc_verdict verdict);

// 1 for slower or new, -1 for faster or gone, or else 0.
static inline int sc_verdict_direction(sc_verdict verdict)
{
    return (verdict == SC_VERDICT_SLOWER || verdict == SC_VERDICT_NEW) -
           (verdict == SC_VERDICT_FASTER || verdict == SC_VERDICT_GONE);
}

typedef struct {
    double before; // Means over the runs.
    double after;
    double margin; // The true change lies this close to `after - before - drift`.
    double moved;  // The part of it that is no change in cost (analysis/diff/moves.h).
    sc_verdict verdict;
    double drift; // What the machine's speed added (analysis/diff/drift.h), if that was told.
    double risk;  // That the true change lies outside the margin.
    double least_margin; // That of the sampling error alone.
} sc_change;

// `risk` is the accepted probability that the true change lies outside the margin.
sc_change sc_change_between(const sc_series series[2], const sc_series_shape shapes[2],
                            double risk);

static inline double sc_change_amount(sc_change change)
{
    return change.after - change.before - change.drift;
}

static inline double sc_change_real(sc_change change)
{
    return sc_change_amount(change) - change.moved;
}

// 1 for a rise beyond the noise, -1 for such a fall, or else 0.
static inline int sc_change_direction(sc_change change)
{
    return (sc_change_amount(change) > change.margin) - (sc_change_amount(change) < -change.margin);
}

// `total` is the function's, which tells whether it is new or gone.
sc_verdict sc_change_judge(sc_change change, sc_change total);

#endif
