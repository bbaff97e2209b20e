#include "analysis/diff/moves.h"

#include <math.h>

#include "analysis/diff/cut_stacks.h"
#include "analysis/diff/inlining.h"
#include "analysis/diff/lost_names.h"
#include "analysis/diff/skipped_callers.h"

// A smaller part of a change is chance, and is not taken off it.
#define LEAST_MOVED_PART 0.25

// The part of `amount` that `explained` can stand for.
static double within(double amount, double explained)
{
    return amount > 0 ? fmin(fmax(explained, 0), amount) : fmax(fmin(explained, 0), amount);
}

static double larger(double a, double b)
{
    return fabs(a) > fabs(b) ? a : b;
}

static void set_moved(sc_change *change, double moved)
{
    change->moved = fabs(moved) >= LEAST_MOVED_PART * fabs(sc_change_amount(*change)) ? moved : 0;
}

// Lost names and inlining can both explain the same cost, so they are not added.
static void combine(sc_diff_row *row, double by_names, sc_moved by_inlining, double by_cuts)
{
    double self = sc_change_amount(row->self);
    set_moved(&row->self, larger(within(self, by_names), within(self, by_inlining.self)));

    double total = sc_change_amount(row->total);
    double explicable = total - within(total, sc_change_real(row->self));
    double explained =
        larger(within(total, by_names), within(total, by_inlining.total)) + within(total, by_cuts);
    // Unwinding that goes astray makes unnamed callers, so only unnamed code's own cost is trusted.
    // A function that is inlined on one side has no total there; its callers and callees tell.
    bool is_inlined =
        sc_row_is_one_sided(row) && fabs(within(total, by_inlining.total)) > fabs(total) / 2;
    bool has_total = row->function->is_named && !is_inlined;
    set_moved(&row->total, has_total ? within(explicable, explained) : explicable);
}

void sc_moves_find(const sc_comparison *compared, sc_counted_stacks *stacks, double out_cut_off[2])
{
    sc_diff_rows *rows = compared->rows;
    const sc_functions *functions = compared->functions;
    sc_arena arena = {0};
    bool *is_lost = sc_alloc_zeroed(functions->list.count, sizeof *is_lost);
    double *by_names = sc_lost_names_explain(rows, functions, is_lost);
    double *by_skips = sc_skipped_callers_restore(compared, by_names, stacks, &arena);
    double *by_cuts = sc_cut_stacks_explain(functions, stacks, is_lost, out_cut_off);
    sc_moved *by_inlining =
        sc_inlining_explain(functions, stacks, is_lost, sc_cuts_are_unlike(out_cut_off));
    for (size_t i = 0; i < rows->count; i++) {
        size_t number = (size_t)(rows->items[i].function - functions->list.items);
        by_inlining[number].total += by_skips[number];
        combine(&rows->items[i], by_names[number], by_inlining[number], by_cuts[number]);
    }
    SC_ARRAY_DEINIT(stacks);
    sc_arena_deinit(&arena);
    free(by_skips);
    free(by_cuts);
    free(by_inlining);
    free(by_names);
    free(is_lost);
}
