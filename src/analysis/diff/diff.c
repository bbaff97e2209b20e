#include "analysis/diff/diff.h"

#include <math.h>

#include "analysis/diff/drift.h"
#include "analysis/diff/matching.h"
#include "analysis/diff/moves.h"
#include "analysis/events.h"
#include "analysis/model/slice.h"
#include "analysis/unfold.h"
#include "base/map.h"
#include "samples/filters/event_choice.h"

// Each is indexed by side: before, then after.
typedef struct {
    sc_series self[2];
    sc_series total[2];
} function_series;

typedef struct {
    function_series *functions;
    sc_series whole[2];
    sc_series_shape whole_shapes[2];
    sc_series_shape shapes[2];
    sc_counted_stacks stacks;
    sc_costs costs; // Of the run at hand.
} measurements;

static const char *path_of_run(const sc_profile *profile, size_t run)
{
    return profile->inputs.items[run].info.path;
}

static bool differ_only_in_rate(const sc_name *a, const sc_name *b)
{
    sc_buffer first = {0};
    sc_buffer second = {0};
    sc_event_add_name_without_rate(a->text, &first);
    sc_event_add_name_without_rate(b->text, &second);
    bool is_same = sc_span_equal(sc_buffer_span(&first), sc_buffer_span(&second));
    sc_buffer_deinit(&first);
    sc_buffer_deinit(&second);
    return is_same;
}

static sc_error *match_events(sc_profile *before, sc_profile *after, sc_diff *diff)
{
    sc_profiles_share_unit(before, after);
    diff->before = (sc_diff_side){before, sc_events_choose(before)};
    const sc_name *name = before->events.items[diff->before.event].name;
    sc_events_merge_hybrid(after);
    for (int is_loose = 0; is_loose <= 1; is_loose++) {
        for (uint32_t i = 0; i < after->events.count; i++) {
            const sc_event *event = &after->events.items[i];
            if (!event->is_hidden &&
                (is_loose ? differ_only_in_rate(event->name, name) : event->name == name)) {
                diff->after = (sc_diff_side){after, i};
                return NULL;
            }
        }
    }
    return sc_error_create(
        SC_ERROR_UNSUPPORTED,
        "%s measures %s but %s measures %s, and unlike events cannot be "
        "compared; record both with the same -e, or name a shared one with --event",
        path_of_run(before, 0), name->text, path_of_run(after, 0),
        after->events.items[sc_events_default(after)].name->text);
}

static sc_error *check_run(const sc_diff *diff, const sc_diff_side *side, size_t index,
                           sc_tally all)
{
    const sc_input *run = &side->profile->inputs.items[index];
    const sc_input *first = &diff->before.profile->inputs.items[0];
    if (!run->totals.recorded_samples)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "%s: has no samples to compare; record for longer", run->info.path);
    if (!all.samples && run->totals.delivered_samples)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "%s: has no samples of %s, and unlike events cannot be compared; "
                               "record every run with the same -e, or choose one with --event",
                               run->info.path, side->profile->events.items[side->event].name->text);
    if (!all.weight && diff->is_normalized)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "%s: the filters leave nothing to take shares of; widen them or "
                               "drop --normalize",
                               run->info.path);
    if (run->info.traces_off_cpu != first->info.traces_off_cpu)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "only one of %s and %s counts time off the CPU, and unlike events "
                               "cannot be compared; record both with --trace-offcpu, or neither",
                               first->info.path, run->info.path);
    return NULL;
}

static void add_cost(const sc_diff *diff, sc_series *series, sc_tally cost, sc_tally run)
{
    if (diff->is_normalized)
        sc_series_add_share(series, cost, run);
    else
        sc_series_add_weight(series, cost);
}

static void add_run(const sc_diff *diff, const sc_slice *run, int side, measurements *out)
{
    sc_costs_count(&out->costs, &diff->functions, &run->stacks);
    for (size_t i = 0; i < out->costs.present.count; i++) {
        uint32_t number = out->costs.present.items[i];
        add_cost(diff, &out->functions[number].self[side], out->costs.of[number].self, run->all);
        add_cost(diff, &out->functions[number].total[side], out->costs.of[number].total, run->all);
    }
    sc_series_add_weight(&out->whole[side], run->all);
    double runs = (double)(side ? diff->after : diff->before).profile->inputs.count;
    double scale =
        (side ? 1 : -1) / runs / (diff->is_normalized ? fmax((double)run->all.weight, 1) : 1);
    for (size_t i = 0; i < run->stacks.count; i++)
        SC_PUSH(&out->stacks, (sc_counted_stack){run->stacks.items[i], scale});
}

static sc_error *measure_side(sc_diff *diff, int index, measurements *out)
{
    sc_diff_side *side = index ? &diff->after : &diff->before;
    uint32_t run_count = (uint32_t)side->profile->inputs.count;
    sc_slice *runs = sc_alloc_zeroed(run_count, sizeof *runs);
    for (size_t i = 0; i < side->profile->stacks.count; i++) {
        const sc_stack *stack = &side->profile->stacks.items[i];
        if (stack->event != side->event)
            continue;
        sc_slice_add(&runs[stack->input], stack);
        sc_tally_add(&side->all, stack);
    }

    sc_error *error = NULL;
    for (uint32_t i = 0; i < run_count; i++) {
        error = sc_error_first(error, check_run(diff, side, i, runs[i].all));
        add_run(diff, &runs[i], index, out);
        sc_slice_deinit(&runs[i]);
    }
    free(runs);

    double mean_weight = sc_share(side->all.weight, side->all.samples);
    out->whole_shapes[index] = (sc_series_shape){run_count, mean_weight / run_count};
    out->shapes[index] = diff->is_normalized
                             ? (sc_series_shape){run_count, sc_share(1, side->all.samples)}
                             : out->whole_shapes[index];
    return error;
}

static double size_of(const sc_series series[2])
{
    return series[0].sum + series[1].sum;
}

static int compare_rows_by_name(const void *left, const void *right)
{
    return sc_function_compare(((const sc_diff_row *)left)->function,
                               ((const sc_diff_row *)right)->function);
}

// A weighted Bonferroni correction: half the risk is for self costs and half for totals, and each
// half is shared out by size, so that thousands of tiny functions do not hide a change in a big
// one.
static void add_rows(sc_diff *diff, const measurements *measured)
{
    for (size_t i = 0; i < diff->functions.list.count; i++)
        if (size_of(measured->functions[i].total) > 0)
            SC_PUSH(&diff->rows, (sc_diff_row){.function = &diff->functions.list.items[i]});
    // Rounding depends on the order of a sum, which function numbers must not decide.
    SC_SORT(&diff->rows, compare_rows_by_name);

    double all_self = 0;
    double all_total = 0;
    for (size_t i = 0; i < diff->rows.count; i++) {
        const function_series *series =
            &measured->functions[diff->rows.items[i].function - diff->functions.list.items];
        all_self += size_of(series->self);
        all_total += size_of(series->total);
    }
    for (size_t i = 0; i < diff->rows.count; i++) {
        sc_diff_row *row = &diff->rows.items[i];
        const function_series *series =
            &measured->functions[row->function - diff->functions.list.items];
        row->self = sc_change_between(series->self, measured->shapes,
                                      SC_DIFF_RISK / 2 * size_of(series->self) / all_self);
        row->total = sc_change_between(series->total, measured->shapes,
                                       SC_DIFF_RISK / 2 * size_of(series->total) / all_total);
    }
}

static bool has_changes(const sc_diff_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        if (sc_change_direction(rows->items[i].self) || sc_change_direction(rows->items[i].total))
            return true;
    return false;
}

typedef enum { OWN_CHANGE, TOTAL_CHANGE, MOVE, NOISE } section;

static section section_of(const sc_diff_row *row)
{
    if (row->verdict == SC_VERDICT_MOVED || row->verdict == SC_VERDICT_NOISE)
        return row->verdict == SC_VERDICT_MOVED ? MOVE : NOISE;
    return sc_verdict_direction(row->self.verdict) ? OWN_CHANGE : TOTAL_CHANGE;
}

static void judge_rows(sc_diff *diff, double unit)
{
    for (size_t i = 0; i < diff->rows.count; i++) {
        sc_diff_row *row = &diff->rows.items[i];
        row->self.verdict = sc_change_judge(row->self, row->total);
        row->total.verdict = sc_change_judge(row->total, row->total);
        bool total_speaks =
            row->self.verdict == SC_VERDICT_NOISE ||
            (row->self.verdict == SC_VERDICT_MOVED && sc_verdict_direction(row->total.verdict) > 0);
        row->verdict = total_speaks ? row->total.verdict : row->self.verdict;
        diff->self_changes += section_of(row) == OWN_CHANGE;
        diff->total_changes += section_of(row) == TOTAL_CHANGE;
        diff->moves += section_of(row) == MOVE;
        double widest = fmax(fabs(sc_change_real(row->self)) + row->self.margin,
                             fabs(sc_change_real(row->total)) + row->total.margin);
        diff->could_miss = fmax(diff->could_miss, widest / unit);
    }
}

typedef struct {
    section section;
    int direction;
    double prominence;
} row_place;

// All the callers of a slower function change by the same amount. That stands out most from the
// noise in the caller nearest to the cause.
static row_place place_of(const sc_diff_row *row)
{
    row_place place = {section_of(row), sc_verdict_direction(row->verdict),
                       fabs(sc_change_real(row->self))};
    if (place.section == TOTAL_CHANGE)
        place.prominence = fabs(sc_change_real(row->total)) / row->total.margin;
    if (place.section == MOVE)
        place.prominence = fmax(fabs(row->self.moved), fabs(row->total.moved));
    return place;
}

static int compare_rows(const void *left, const void *right)
{
    row_place a = place_of(left);
    row_place b = place_of(right);
    int order = SC_COMPARE(a.section, b.section);
    order = order ? order : SC_COMPARE(b.direction, a.direction);
    order = order ? order : SC_COMPARE(b.prominence, a.prominence);
    return order ? order : compare_rows_by_name(left, right);
}

// Two builds that are saved as app-old and app-new share no function.
static void warn_of_renamed_library(const sc_diff *diff)
{
    const sc_diff_row *rows = diff->rows.items;
    sc_map gone = {0};
    for (uint32_t i = 0; i < diff->self_changes; i++)
        if (rows[i].verdict == SC_VERDICT_GONE && rows[i].function->is_named)
            sc_map_get(&gone, rows[i].function->name->index, i);
    for (size_t i = 0; i < diff->self_changes; i++) {
        const sc_function *function = rows[i].function;
        const uint32_t *namesake = sc_map_find(&gone, function->name->index);
        if (namesake && rows[i].verdict == SC_VERDICT_NEW) {
            sc_log_message(diff->before.profile->session->log, SC_LOG_WARNING,
                           "%s is in %s before and in %s after, so it counts as gone and new; give "
                           "both builds one file name, in different folders",
                           function->name->text, rows[*namesake].function->library->text,
                           function->library->text);
            break;
        }
    }
    sc_map_deinit(&gone);
}

static sc_chain_method chains_of(const sc_diff_side *side)
{
    return sc_recipe_of(&side->profile->inputs.items[0].info).chains;
}

static void conclude(sc_diff *diff, measurements *measured, sc_gate gate)
{
    diff->whole = sc_change_between(measured->whole, measured->whole_shapes, SC_DIFF_RISK);
    diff->whole.verdict = sc_change_judge(diff->whole, (sc_change){1, 1});
    double unit = diff->is_normalized ? 1 : diff->whole.before;
    add_rows(diff, measured);
    sc_comparison compared = {&diff->rows,
                              &diff->functions,
                              diff->before.profile->session->frames,
                              {chains_of(&diff->before), chains_of(&diff->after)}};
    if (has_changes(&diff->rows))
        sc_moves_find(&compared, &measured->stacks, diff->cut_off);
    else if (!diff->is_normalized)
        diff->is_drift_taken_out =
            sc_drift_take_out(&compared, &measured->stacks, measured->shapes);
    judge_rows(diff, unit);
    SC_SORT(&diff->rows, compare_rows);
    diff->result = sc_gate_judge(gate, &diff->rows, diff->whole, unit);
    warn_of_renamed_library(diff);
}

sc_error *sc_diff_init(sc_diff *diff, sc_profile *before, sc_profile *after, bool normalize,
                       sc_gate gate)
{
    *diff = (sc_diff){.is_normalized = normalize};
    if (!before->stacks.count && !after->stacks.count)
        return sc_error_create(
            SC_ERROR_UNSUPPORTED,
            "neither side has a sample to compare; widen the filters, or record for longer");
    SC_TRY(match_events(before, after, diff));
    sc_functions_init_across_builds(&diff->functions, before->session);

    measurements measured = {
        .functions = sc_alloc_zeroed(diff->functions.list.count, sizeof(function_series))};
    sc_error *error = measure_side(diff, 0, &measured);
    error = error ? error : measure_side(diff, 1, &measured);
    if (error)
        sc_diff_deinit(diff);
    else
        conclude(diff, &measured, gate);
    SC_ARRAY_DEINIT(&measured.stacks);
    free(measured.functions);
    sc_costs_deinit(&measured.costs);
    return error;
}

void sc_diff_deinit(sc_diff *diff)
{
    SC_ARRAY_DEINIT(&diff->rows);
    sc_functions_deinit(&diff->functions);
}
