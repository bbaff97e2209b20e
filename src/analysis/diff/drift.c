#include "analysis/diff/drift.h"

#include <math.h>

#include "analysis/diff/distributions.h"

#define LEAST_PANEL_SHARE 0.05 // Of all the cost.
#define LEAST_EXPLAINED 0.5    // Of a function's variance between runs.
#define PANEL_RISK 0.01        // Of taking a panel to have changed itself.
#define CONFIRMING_RISK 0.1    // Half of it lies on the side that matters.

// One panel might really have got faster, so a second must confirm what it shows. Only the
// largest functions are judged. Each has a column of costs, and the rest share one for each panel.
enum { PANELS = 2, MOST_JUDGED = 32, COLUMNS = MOST_JUDGED + PANELS };

typedef struct {
    uint32_t runs[2];
    uint64_t (*costs)[COLUMNS]; // By run, the earlier side's first.
    double sums[COLUMNS];
    double all;
} cost_table;

typedef bool column_set[COLUMNS];

// A line through each side's runs, of one cost over another, with one slope for both sides.
typedef struct {
    double drift;
    double error; // The standard error of the change that is left.
    bool holds;
    bool is_close;
} fit;

typedef struct {
    sc_change change;
    unsigned panels; // Against which it is beyond the margin; 0 if nothing was found.
} finding;

static int compare_largest_first(const void *left, const void *right)
{
    const sc_diff_row *a = *(sc_diff_row *const *)left;
    const sc_diff_row *b = *(sc_diff_row *const *)right;
    int order = SC_COMPARE(b->self.before + b->self.after, a->self.before + a->self.after);
    return order ? order : sc_function_compare(a->function, b->function);
}

static void fill_table(cost_table *table, const sc_comparison *compared,
                       sc_diff_row *const *largest_first, const sc_counted_stacks *stacks)
{
    const sc_functions *functions = compared->functions;
    uint8_t *column_of = sc_alloc_zeroed(functions->list.count, sizeof *column_of);
    for (size_t i = 0; i < compared->rows->count; i++)
        column_of[largest_first[i]->function - functions->list.items] =
            (uint8_t)(i < MOST_JUDGED ? i : MOST_JUDGED + i % PANELS);
    table->costs = sc_alloc_zeroed((size_t)table->runs[0] + table->runs[1], sizeof *table->costs);
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i].stack;
        size_t run = (stacks->items[i].scale > 0 ? (size_t)table->runs[0] : 0) + stack->input;
        size_t column = column_of[sc_function_number(functions, stack->frames[0])];
        table->costs[run][column] += stack->weight;
    }
    for (size_t run = 0; run < (size_t)table->runs[0] + table->runs[1]; run++)
        for (size_t column = 0; column < COLUMNS; column++) {
            table->sums[column] += (double)table->costs[run][column];
            table->all += (double)table->costs[run][column];
        }
    free(column_of);
}

// Each other column joins the panel that is lighter so far. False if one stays too light.
static bool choose_panels(const cost_table *table, size_t judged, column_set panels[PANELS])
{
    double sizes[PANELS] = {0};
    for (size_t column = 0; column < COLUMNS; column++) {
        bool lighter = sizes[1] < sizes[0];
        panels[lighter][column] = column != judged;
        panels[!lighter][column] = false;
        sizes[lighter] += column != judged ? table->sums[column] : 0;
    }
    return fmin(sizes[0], sizes[1]) >= LEAST_PANEL_SHARE * table->all;
}

static double cost_of(const uint64_t run[COLUMNS], const column_set panel)
{
    double cost = 0;
    for (size_t column = 0; column < COLUMNS; column++)
        cost += panel[column] ? (double)run[column] : 0;
    return cost;
}

// Two means and a slope are fitted.
static uint32_t degrees_of(const cost_table *table)
{
    return table->runs[0] + table->runs[1] - 3;
}

// An analysis of covariance.
static fit fit_to_panel(const cost_table *table, size_t judged, sc_change own,
                        const column_set panel)
{
    double means[2] = {0};
    size_t run_count = (size_t)table->runs[0] + table->runs[1];
    for (size_t run = 0; run < run_count; run++) {
        bool side = run >= table->runs[0];
        means[side] += cost_of(table->costs[run], panel) / table->runs[side];
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (size_t run = 0; run < run_count; run++) {
        bool side = run >= table->runs[0];
        double x = cost_of(table->costs[run], panel) - means[side];
        double y = (double)table->costs[run][judged] - (side ? own.after : own.before);
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    uint32_t degrees = degrees_of(table);
    double shift = means[1] - means[0];
    double of_means = 1.0 / table->runs[0] + 1.0 / table->runs[1];
    double panel_margin =
        sc_student_critical_value(PANEL_RISK, degrees + 1) * sqrt(xx / (degrees + 1) * of_means);
    if (xx <= 0 || fabs(shift) > panel_margin)
        return (fit){0};
    double residual = fmax(yy - xy * xy / xx, 0) / degrees;
    return (fit){xy / xx * shift, sqrt(residual * (of_means + shift * shift / xx)), true,
                 xy > 0 && xy * xy >= LEAST_EXPLAINED * xx * yy};
}

static sc_change without_drift(const cost_table *table, sc_change own, fit found, double risk)
{
    own.drift = found.drift;
    own.margin =
        fmax(sc_student_critical_value(risk, degrees_of(table)) * found.error, own.least_margin);
    return own;
}

// The closer fit decides. Both must point the way that the measured change does.
static finding against_the_rest(const cost_table *table, size_t judged, sc_change own)
{
    column_set panels[PANELS];
    if (own.risk <= 0 || !choose_panels(table, judged, panels))
        return (finding){0};
    fit closest = {.error = INFINITY};
    unsigned agreeing = 0;
    for (size_t i = 0; i < PANELS; i++) {
        fit found = fit_to_panel(table, judged, own, panels[i]);
        sc_change hint = without_drift(table, own, found, CONFIRMING_RISK);
        if (!found.holds || sc_change_direction(hint) * sc_change_amount(own) <= 0)
            return (finding){0};
        agreeing += sc_change_direction(without_drift(table, own, found, own.risk)) != 0;
        closest = found.error < closest.error ? found : closest;
    }
    sc_change steady = without_drift(table, own, closest, own.risk);
    return (finding){steady, closest.is_close && sc_change_direction(steady) ? agreeing : 0};
}

size_t sc_drift_take_out(const sc_comparison *compared, const sc_counted_stacks *stacks,
                         const sc_series_shape shapes[2])
{
    if (SC_MIN(shapes[0].runs, shapes[1].runs) < SC_RUNS_FOR_SPREAD)
        return 0;
    SC_ARRAY(sc_diff_row *) rows = {0};
    for (size_t i = 0; i < compared->rows->count; i++)
        SC_PUSH(&rows, &compared->rows->items[i]);
    SC_SORT(&rows, compare_largest_first);
    cost_table table = {{shapes[0].runs, shapes[1].runs}};
    fill_table(&table, compared, rows.items, stacks);
    finding findings[MOST_JUDGED];
    size_t judged_count = SC_MIN(rows.count, (size_t)MOST_JUDGED);
    unsigned firmest = 1;
    for (size_t i = 0; i < judged_count; i++) {
        findings[i] = against_the_rest(&table, i, rows.items[i]->self);
        firmest = SC_MAX(firmest, findings[i].panels);
    }
    // A real change shifts the panels that it is in, so less firm findings may be its echo.
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 0; i < judged_count; i++) {
        rises += findings[i].panels == firmest && sc_change_amount(findings[i].change) > 0;
        falls += findings[i].panels == firmest && sc_change_amount(findings[i].change) < 0;
    }
    // Cost that one lost and another gained may only have moved, which this test cannot tell.
    size_t found = rises && falls ? 0 : rises + falls;
    for (size_t i = 0; found && i < judged_count; i++)
        if (findings[i].panels == firmest)
            rows.items[i]->self = findings[i].change;
    free(table.costs);
    SC_ARRAY_DEINIT(&rows);
    return found;
}
