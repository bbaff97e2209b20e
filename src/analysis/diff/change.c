#include "analysis/diff/change.h"

#include <math.h>

#include "analysis/diff/distributions.h"

enum { LEAST_SPREAD = 2 }; // In samples: runs that agree more closely than this do so by luck.

static void add_run(sc_series *series, double value, double variance)
{
    series->sum += value;
    series->sum_of_squares += value * value;
    series->sampling_variance += variance;
}

void sc_series_add_weight(sc_series *series, sc_tally cost)
{
    add_run(series, (double)cost.weight, cost.squared_weights);
}

void sc_series_add_share(sc_series *series, sc_tally cost, sc_tally run)
{
    if (!run.weight)
        return;
    // The delta method for a ratio whose numerator is a part of its denominator.
    double share = sc_share(cost.weight, run.weight);
    double others = fmax(run.squared_weights - cost.squared_weights, 0);
    double spread = cost.squared_weights * (1 - share) * (1 - share) + others * share * share;
    add_run(series, share, spread / ((double)run.weight * (double)run.weight));
}

static double sampling_error(const sc_series series[2], const sc_series_shape shapes[2])
{
    double before = series[0].sampling_variance / shapes[0].runs / shapes[0].runs;
    double after = series[1].sampling_variance / shapes[1].runs / shapes[1].runs;
    if (shapes[0].grain <= 0 || shapes[1].grain <= 0)
        return sqrt(before + after);
    // A side with few, coarse samples may miss a function, and then shows no variance for it. So
    // also work out what each side would have had if it had behaved like the other.
    double ratio = shapes[1].grain / shapes[0].grain;
    double if_alike = (before * (1 + ratio) + after * (1 + 1 / ratio)) / 2;
    return sqrt(fmax(before + after, if_alike));
}

// A timer's samples are nearly regular, so a run's cost can be right to a sample or two.
static double rounding_error(const sc_series_shape shapes[2])
{
    double variance = 0;
    for (int side = 0; side < 2; side++)
        variance += shapes[side].grain * shapes[side].grain * shapes[side].runs;
    return LEAST_SPREAD * sqrt(variance);
}

// As in Student's two-sample test.
static double run_to_run_error(const sc_series series[2], const sc_series_shape shapes[2],
                               uint32_t degrees)
{
    double deviations = 0;
    for (int side = 0; side < 2; side++) {
        double sum = series[side].sum;
        deviations += fmax(series[side].sum_of_squares - sum * sum / shapes[side].runs, 0);
    }
    return sqrt(deviations / degrees * (1.0 / shapes[0].runs + 1.0 / shapes[1].runs));
}

sc_change sc_change_between(const sc_series series[2], const sc_series_shape shapes[2], double risk)
{
    sc_change change = {series[0].sum / shapes[0].runs, series[1].sum / shapes[1].runs};
    if (risk <= 0)
        return change;
    double error = sampling_error(series, shapes);
    if (SC_MIN(shapes[0].runs, shapes[1].runs) >= SC_RUNS_FOR_SPREAD)
        error = fmin(error, rounding_error(shapes));
    change.risk = risk;
    change.margin = change.least_margin = sc_normal_critical_value(risk) * error;
    uint32_t degrees = shapes[0].runs + shapes[1].runs - 2;
    if (degrees)
        change.margin = fmax(change.margin, sc_student_critical_value(risk, degrees) *
                                                run_to_run_error(series, shapes, degrees));
    return change;
}

sc_verdict sc_change_judge(sc_change change, sc_change total)
{
    int direction = sc_change_direction(change);
    // Where most of it moved, what is left also has the noise of the cost that it came from.
    double real = fabs(sc_change_real(change));
    if (!direction)
        return SC_VERDICT_NOISE;
    if (real <= change.margin * (fabs(change.moved) > real ? sqrt(2) : 1))
        return SC_VERDICT_MOVED;
    if (direction > 0)
        return total.before > 0 ? SC_VERDICT_SLOWER : SC_VERDICT_NEW;
    return total.after > 0 ? SC_VERDICT_FASTER : SC_VERDICT_GONE;
}

const char *sc_verdict_word(sc_verdict verdict)
{
    static const char *const words[] = {
        [SC_VERDICT_NOISE] = "noise",   [SC_VERDICT_SLOWER] = "slower",
        [SC_VERDICT_FASTER] = "faster", [SC_VERDICT_NEW] = "new",
        [SC_VERDICT_GONE] = "gone",     [SC_VERDICT_MOVED] = "moved",
    };
    return words[verdict];
}
