#include "analysis/summary/runtime_cost.h"

static sc_role work_in(const sc_functions *functions, const sc_stack *stack)
{
    for (uint32_t level = 0; level < stack->depth; level++) {
        const sc_function *function = sc_function_of(functions, stack->frames[level]);
        if (sc_role_is_work(function->origin.role) || sc_function_is_own(function))
            return function->origin.role;
    }
    return SC_ROLE_OWN;
}

sc_runtime_cost sc_runtime_cost_of(const sc_functions *functions, const sc_stack_list *stacks)
{
    bool has_work = false;
    for (size_t i = 0; i < functions->list.count; i++)
        has_work |= sc_role_is_work(functions->list.items[i].origin.role);
    sc_runtime_cost cost = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = sc_stack_list_at(stacks, i);
        cost.with_hidden_frames += stack->flags & SC_SAMPLE_GLUE_HIDDEN ? stack->weight : 0;
        cost.in_hidden_frames += stack->flags & SC_SAMPLE_IN_GLUE ? stack->weight : 0;
        if (has_work)
            cost.work[work_in(functions, stack)] += stack->weight;
    }
    return cost;
}

sc_runtime sc_main_runtime(const sc_costs *costs, uint64_t whole)
{
    uint64_t sampled[SC_RUNTIME_COUNT] = {0};
    uint64_t heaviest[SC_RUNTIME_COUNT] = {0};
    uint64_t generated = 0;
    for (size_t i = 0; i < costs->present.count; i++) {
        const sc_function_cost *cost = &costs->of[costs->present.items[i]];
        sc_runtime runtime = cost->function->origin.runtime;
        sampled[runtime] += cost->self.weight;
        heaviest[runtime] = SC_MAX(heaviest[runtime], cost->total.weight);
        generated += !runtime && cost->function->kind == SC_CODE_GENERATED ? cost->self.weight : 0;
    }
    // Without frame pointers, no stack leads from generated code to the runtime that made it.
    sc_runtime maker =
        sampled[SC_RUNTIME_V8] > sampled[SC_RUNTIME_HOTSPOT] ? SC_RUNTIME_V8 : SC_RUNTIME_HOTSPOT;
    sampled[maker] += sampled[maker] ? generated : 0;
    sc_runtime found = SC_RUNTIME_NONE;
    uint64_t most = whole / 2;
    for (sc_runtime runtime = SC_RUNTIME_NONE + 1; runtime < SC_RUNTIME_COUNT; runtime++) {
        uint64_t weight = SC_MAX(sampled[runtime], heaviest[runtime]);
        found = weight > most ? runtime : found;
        most = SC_MAX(most, weight);
    }
    return found;
}

uint64_t sc_interpreted_weight(const sc_costs *costs, bool is_glue_hidden)
{
    uint64_t stood_in = 0;
    uint64_t compiled = 0; // Without a map, which is another matter.
    uint64_t evaluated = 0;
    bool names_python = false;
    for (size_t i = 0; i < costs->present.count; i++) {
        const sc_function_cost *cost = &costs->of[costs->present.items[i]];
        sc_origin origin = cost->function->origin;
        if (origin.role == SC_ROLE_INTERPRETER)
            stood_in += is_glue_hidden ? cost->total.weight : cost->self.weight;
        if (is_glue_hidden && origin.is_script && !cost->function->is_named)
            compiled += cost->total.weight;
        if (origin.runtime != SC_RUNTIME_PYTHON)
            continue;
        names_python |= origin.is_script;
        if (origin.role == SC_ROLE_DISPATCH)
            evaluated = SC_MAX(evaluated, cost->total.weight);
    }
    return SC_MAX(stood_in - SC_MIN(compiled, stood_in), names_python ? 0 : evaluated);
}
