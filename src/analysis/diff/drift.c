#include "analysis/diff/drift.h"

#include <math.h>

#include "analysis/diff/distributions.h"
#include "base/map.h"

#define LEAST_PANEL_SHARE 0.05 // Of all the cost, even without the panel's largest function.
#define LEAST_EXPLAINED 0.5    // Of a function's variance between runs.
#define PANEL_RISK 0.01        // Of taking a panel to have changed itself.
#define CONFIRMING_RISK 0.1    // Half of it lies on the side that matters.

// Only the largest functions are judged. Each has a column, and so has each of their libraries.
enum { MOST_JUDGED = 32, EVERYTHING = 2 * MOST_JUDGED, NOTHING, COLUMNS };

typedef struct {
    uint32_t runs[2];
    uint64_t (*costs)[COLUMNS]; // By run, the earlier side's first.
    uint64_t sums[COLUMNS];
    size_t judged_count;
    size_t library_of[MOST_JUDGED]; // A column.
} cost_table;

// The functions that one is judged against: those of a column, less itself and perhaps one more.
typedef struct {
    size_t group;
    size_t judged;
    size_t left_out;
} panel;

// A line through each side's runs, of one cost over its panel's, with one slope for both sides.
typedef struct {
    double drift;
    double error;  // The standard error of the change that is left.
    bool is_sound; // The cost follows the panel closely, and the panel has not changed itself.
} fit;

// What is left of a change without any one member of its panel.
typedef enum { NOT_FOUND, CONFIRMED, BEYOND_ITS_MARGIN } firmness;

typedef struct {
    sc_change change;
    firmness firmness;
} finding;

static int compare_largest_first(const void *left, const void *right)
{
    const sc_diff_row *a = *(sc_diff_row *const *)left;
    const sc_diff_row *b = *(sc_diff_row *const *)right;
    int order = SC_COMPARE(b->self.before + b->self.after, a->self.before + a->self.after);
    return order ? order : sc_function_compare(a->function, b->function);
}

static size_t run_count_of(const cost_table *table)
{
    return (size_t)table->runs[0] + table->runs[1];
}

static void add_cost(cost_table *table, size_t run, const uint32_t *column, uint64_t weight)
{
    if (!column)
        return;
    table->costs[run][*column] += weight;
    table->sums[*column] += weight;
}

static void fill_table(cost_table *table, const sc_functions *functions,
                       sc_diff_row *const *largest_first, const sc_counted_stacks *stacks)
{
    sc_map columns = {0}; // By the address of a function, or of a library's name.
    for (uint32_t i = 0; i < table->judged_count; i++) {
        const sc_function *function = largest_first[i]->function;
        sc_map_insert(&columns, (uintptr_t)function, i);
        table->library_of[i] = *sc_map_get(&columns, (uintptr_t)function->library, MOST_JUDGED + i);
    }
    table->costs = sc_alloc_zeroed(run_count_of(table), sizeof *table->costs);
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i].stack;
        size_t run = (stacks->items[i].scale > 0 ? (size_t)table->runs[0] : 0) + stack->input;
        const sc_function *function = sc_function_of(functions, stack->frames[0]);
        add_cost(table, run, sc_map_find(&columns, (uintptr_t)function), stack->weight);
        add_cost(table, run, sc_map_find(&columns, (uintptr_t)function->library), stack->weight);
        add_cost(table, run, &(uint32_t){EVERYTHING}, stack->weight);
    }
    sc_map_deinit(&columns);
}

static double cost_of(const uint64_t costs[COLUMNS], panel others)
{
    return (double)(costs[others.group] - costs[others.judged] - costs[others.left_out]);
}

static bool is_member(const cost_table *table, panel others, size_t function)
{
    return function != others.judged &&
           (others.group == EVERYTHING || others.group == table->library_of[function]);
}

static bool is_heavy_enough(const cost_table *table, panel others)
{
    for (size_t i = table->judged_count; i-- > 0;)
        if (is_member(table, others, i))
            others.left_out = i;
    return cost_of(table->sums, others) >= LEAST_PANEL_SHARE * (double)table->sums[EVERYTHING];
}

// Two means and a slope are fitted.
static uint32_t degrees_of(const cost_table *table)
{
    return table->runs[0] + table->runs[1] - 3;
}

// An analysis of covariance.
static fit fit_to_panel(const cost_table *table, sc_change own, panel others)
{
    double means[2] = {0};
    for (size_t run = 0; run < run_count_of(table); run++) {
        bool side = run >= table->runs[0];
        means[side] += cost_of(table->costs[run], others) / table->runs[side];
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (size_t run = 0; run < run_count_of(table); run++) {
        bool side = run >= table->runs[0];
        double x = cost_of(table->costs[run], others) - means[side];
        double y = (double)table->costs[run][others.judged] - (side ? own.after : own.before);
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    if (xx <= 0)
        return (fit){.error = INFINITY};
    uint32_t degrees = degrees_of(table);
    double shift = means[1] - means[0];
    double of_means = 1.0 / table->runs[0] + 1.0 / table->runs[1];
    double panel_margin =
        sc_student_critical_value(PANEL_RISK, degrees + 1) * sqrt(xx / (degrees + 1) * of_means);
    double residual = fmax(yy - xy * xy / xx, 0) / degrees;
    return (fit){xy / xx * shift, sqrt(residual * (of_means + shift * shift / xx)),
                 xy > 0 && xy * xy >= LEAST_EXPLAINED * xx * yy && fabs(shift) <= panel_margin};
}

static sc_change without_drift(const cost_table *table, sc_change own, fit found, double risk)
{
    own.drift = found.drift;
    own.margin =
        fmax(sc_student_critical_value(risk, degrees_of(table)) * found.error, own.least_margin);
    return own;
}

// Beyond its margin, and the way that the measured change points.
static bool stands_out(sc_change steady)
{
    return sc_change_direction(steady) * (steady.after - steady.before) > 0;
}

// A function that really changed shifts the panel that it is in, so none may be needed.
static bool needs_no_one_member(const cost_table *table, sc_change own, panel others, double risk)
{
    for (others.left_out = 0; others.left_out < table->judged_count; others.left_out++)
        if (is_member(table, others, others.left_out) &&
            !stands_out(without_drift(table, own, fit_to_panel(table, own, others), risk)))
            return false;
    return true;
}

// The rest of a library is often the steadier panel: cost that a JIT compiler's inlining moves
// stays inside it, and the compiler's own threads stay out.
static finding against_the_rest(const cost_table *table, size_t judged, sc_change own)
{
    const size_t groups[] = {table->library_of[judged], EVERYTHING};
    fit closest = {.error = INFINITY};
    panel chosen = {0};
    for (size_t i = 0; i < SC_COUNT(groups); i++) {
        panel others = {groups[i], judged, NOTHING};
        fit found = fit_to_panel(table, own, others);
        if (is_heavy_enough(table, others) && found.error < closest.error) {
            closest = found;
            chosen = others;
        }
    }
    if (own.risk <= 0 || !closest.is_sound)
        return (finding){0};
    sc_change steady = without_drift(table, own, closest, own.risk);
    if (!stands_out(steady) || !needs_no_one_member(table, own, chosen, CONFIRMING_RISK))
        return (finding){0};
    return (finding){steady, needs_no_one_member(table, own, chosen, own.risk) ? BEYOND_ITS_MARGIN
                                                                               : CONFIRMED};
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
    cost_table table = {{shapes[0].runs, shapes[1].runs},
                        .judged_count = SC_MIN(rows.count, (size_t)MOST_JUDGED)};
    fill_table(&table, compared->functions, rows.items, stacks);
    finding findings[MOST_JUDGED];
    firmness firmest = CONFIRMED;
    for (size_t i = 0; i < table.judged_count; i++) {
        findings[i] = against_the_rest(&table, i, rows.items[i]->self);
        firmest = SC_MAX(firmest, findings[i].firmness);
    }
    // A real change shifts the panels that it is in, so less firm findings may be its echo.
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 0; i < table.judged_count; i++) {
        rises += findings[i].firmness == firmest && sc_change_amount(findings[i].change) > 0;
        falls += findings[i].firmness == firmest && sc_change_amount(findings[i].change) < 0;
    }
    // Cost that one lost and another gained may only have moved, which this test cannot tell.
    size_t found = rises && falls ? 0 : rises + falls;
    for (size_t i = 0; found && i < table.judged_count; i++)
        if (findings[i].firmness == firmest)
            rows.items[i]->self = findings[i].change;
    free(table.costs);
    SC_ARRAY_DEINIT(&rows);
    return found;
}
