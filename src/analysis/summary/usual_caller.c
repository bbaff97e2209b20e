#include "analysis/summary/usual_caller.h"

// The number of the first function above `callee` that is no plumbing; false if there is none.
static bool find_caller(sc_plumbing *plumbing, const sc_stack *stack, const sc_function *callee,
                        uint32_t *out)
{
    const sc_functions *functions = plumbing->functions;
    uint32_t level = 0;
    while (level < stack->depth && sc_function_of(functions, stack->frames[level]) != callee)
        level++;
    while (level < stack->depth &&
           sc_plumbing_of(plumbing, sc_function_of(functions, stack->frames[level])))
        level++;
    if (level < stack->depth)
        *out = sc_function_number(functions, stack->frames[level]);
    return level < stack->depth;
}

const sc_function *sc_usual_caller_of(sc_plumbing *plumbing, const sc_stack_list *stacks,
                                      const sc_function *callee)
{
    const sc_functions *functions = plumbing->functions;
    if (!sc_plumbing_of(plumbing, callee))
        return NULL;
    uint64_t *weights = sc_alloc_zeroed(functions->list.count, sizeof *weights);
    uint64_t whole = 0;
    uint32_t heaviest = 0;
    for (size_t i = 0; i < stacks->count; i++) {
        uint32_t caller;
        if (!find_caller(plumbing, stacks->items[i], callee, &caller))
            continue;
        whole += stacks->items[i]->weight;
        weights[caller] += stacks->items[i]->weight;
        heaviest = weights[caller] > weights[heaviest] ? caller : heaviest;
    }
    bool is_usual = weights[heaviest] > whole / 2;
    free(weights);
    return is_usual ? &functions->list.items[heaviest] : NULL;
}
