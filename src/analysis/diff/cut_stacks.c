// A stack is cut off if it starts in a function that has a caller in any stack of either side.
// Nobody knows who its callers were, so each function that is ever above that one may be missing
// from it.
#include "analysis/diff/cut_stacks.h"

#include <math.h>

typedef struct {
    double as_start[2]; // By side: the weight of the stacks that start in it.
    double inside;      // The change in the weight of the cut stacks that hold it.
    sc_visit visit;
    bool has_caller;
    bool is_above_cut[2]; // Of a function in which more stacks start on that side.
} standing;

// Unnamed frames at the outer end are mostly what unwinding made up.
static uint32_t start_level(const sc_functions *functions, const sc_stack *stack)
{
    uint32_t level = stack->depth - 1;
    while (level && !sc_function_of(functions, stack->frames[level])->is_named)
        level--;
    return level;
}

static void find_starts(const sc_functions *functions, const sc_counted_stacks *stacks,
                        standing *of)
{
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i].stack;
        uint32_t level = start_level(functions, stack);
        uint32_t start = sc_function_number(functions, stack->frames[level]);
        of[start].as_start[stacks->items[i].scale > 0] += fabs(sc_counted_weight(stacks->items[i]));
        while (level--) {
            uint32_t callee = sc_function_number(functions, stack->frames[level]);
            of[callee].has_caller |= callee != start;
        }
    }
}

typedef struct {
    double all[2]; // By side.
    double cut[2];
    bool lost_a_start[2]; // A stack with no name at all may lack any function.
} cut_weights;

static void add_stack(const sc_functions *functions, sc_counted_stack counted, size_t index,
                      const bool *is_lost, standing *of, cut_weights *sums)
{
    const sc_stack *stack = counted.stack;
    bool side = counted.scale > 0;
    uint32_t start = sc_function_number(functions, stack->frames[start_level(functions, stack)]);
    bool is_cut = of[start].has_caller || is_lost[start];
    sums->all[side] += fabs(sc_counted_weight(counted));
    sums->cut[side] += is_cut ? fabs(sc_counted_weight(counted)) : 0;
    sums->lost_a_start[side] |= is_lost[start];
    bool is_above[2] = {false, false};
    for (uint32_t level = 0; level < stack->depth; level++) {
        standing *own = &of[sc_function_number(functions, stack->frames[level])];
        if (is_cut && sc_is_first_visit(&own->visit, index))
            own->inside += sc_counted_weight(counted);
        for (int way = 0; way < 2; way++) {
            own->is_above_cut[way] |= is_above[way];
            is_above[way] |= own->as_start[way] > own->as_start[!way];
        }
    }
}

double *sc_cut_stacks_explain(const sc_functions *functions, const sc_counted_stacks *stacks,
                              const bool *is_lost, double out_shares[2])
{
    standing *of = sc_alloc_zeroed(functions->list.count, sizeof *of);
    find_starts(functions, stacks, of);
    cut_weights sums = {0};
    for (size_t i = 0; i < stacks->count; i++)
        add_stack(functions, stacks->items[i], i, is_lost, of, &sums);
    for (int side = 0; side < 2; side++)
        out_shares[side] = sums.all[side] > 0 ? sums.cut[side] / sums.all[side] : 0;

    double *moved = sc_alloc_zeroed(functions->list.count, sizeof *moved);
    for (size_t i = 0; i < functions->list.count; i++) {
        double more_cut_without_it = sums.cut[1] - sums.cut[0] - of[i].inside;
        bool side = more_cut_without_it > 0;
        if (of[i].is_above_cut[side] || sums.lost_a_start[side])
            moved[i] = -more_cut_without_it;
    }
    free(of);
    return moved;
}
