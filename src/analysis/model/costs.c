#include "analysis/model/costs.h"

#include "base/map.h"

void sc_costs_count(sc_costs *costs, const sc_functions *functions, const sc_stack_list *stacks)
{
    if (!costs->of)
        costs->of = sc_alloc_zeroed(functions->list.count, sizeof *costs->of);
    while (costs->present.count)
        costs->of[costs->present.items[--costs->present.count]] = (sc_function_cost){0};

    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = sc_stack_list_at(stacks, i);
        sc_tally_add(&costs->of[sc_function_number(functions, stack->frames[0])].self, stack);
        for (uint32_t level = 0; level < stack->depth; level++) {
            uint32_t number = sc_function_number(functions, stack->frames[level]);
            sc_function_cost *cost = &costs->of[number];
            if (SC_UNLIKELY(!cost->function)) {
                cost->function = &functions->list.items[number];
                SC_PUSH(&costs->present, number);
            }
            if (sc_is_first_visit(&cost->visit, i))
                sc_tally_add(&cost->total, stack);
        }
    }
}

void sc_costs_deinit(sc_costs *costs)
{
    SC_ARRAY_DEINIT(&costs->present);
    free(costs->of);
}

int sc_costs_compare_self(const void *left, const void *right)
{
    const sc_function_cost *a = left;
    const sc_function_cost *b = right;
    int order = SC_COMPARE(b->self.weight, a->self.weight);
    return order ? order : sc_function_compare(a->function, b->function);
}

int sc_costs_compare_total(const void *left, const void *right)
{
    const sc_function_cost *a = left;
    const sc_function_cost *b = right;
    int order = SC_COMPARE(b->total.weight, a->total.weight);
    return order ? order : sc_function_compare(a->function, b->function);
}

static void add_call(sc_cost_list *neighbors, uint32_t *place, const sc_function *neighbor,
                     const sc_stack_list *stacks, size_t stack)
{
    if (!*place) {
        SC_PUSH(neighbors, (sc_function_cost){neighbor});
        *place = (uint32_t)neighbors->count;
    }
    sc_function_cost *cost = &neighbors->items[*place - 1];
    if (sc_is_first_visit(&cost->visit, stack))
        sc_tally_add(&cost->total, stacks->items[stack]);
}

// `homes` has the neighborhood of each function, or NULL.
static void add_calls(const sc_functions *functions, const sc_stack_list *stacks,
                      sc_neighborhood **homes)
{
    sc_map caller_places = {0};
    sc_map callee_places = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        uint32_t caller = sc_function_number(functions, stack->frames[0]);
        for (uint32_t level = 1; level < stack->depth; level++) {
            uint32_t callee = caller;
            caller = sc_function_number(functions, stack->frames[level]);
            uint64_t call = sc_map_key(caller, callee);
            if (homes[callee] && caller != callee)
                add_call(&homes[callee]->callers, sc_map_get(&caller_places, call, 0),
                         &functions->list.items[caller], stacks, i);
            if (homes[caller] && caller != callee)
                add_call(&homes[caller]->callees, sc_map_get(&callee_places, call, 0),
                         &functions->list.items[callee], stacks, i);
        }
    }
    sc_map_deinit(&caller_places);
    sc_map_deinit(&callee_places);
}

static void rank_neighbors(sc_neighborhood *neighborhood)
{
    SC_SORT(&neighborhood->callers, sc_costs_compare_total);
    SC_SORT(&neighborhood->callees, sc_costs_compare_total);
}

sc_neighborhoods sc_neighborhoods_of(const sc_functions *functions, const sc_stack_list *stacks,
                                     const bool *is_wanted)
{
    sc_neighborhoods found = {0};
    sc_costs costs = {0};
    sc_costs_count(&costs, functions, stacks);
    for (size_t i = 0; i < costs.present.count; i++)
        if (is_wanted[costs.present.items[i]])
            SC_PUSH(&found, (sc_neighborhood){costs.of[costs.present.items[i]]});
    sc_costs_deinit(&costs);
    SC_SORT(&found, sc_costs_compare_total);

    sc_neighborhood **homes = sc_alloc_zeroed(functions->list.count, sizeof *homes);
    for (size_t i = 0; i < found.count; i++)
        homes[found.items[i].cost.function - functions->list.items] = &found.items[i];
    add_calls(functions, stacks, homes);
    free((void *)homes);
    for (size_t i = 0; i < found.count; i++)
        rank_neighbors(&found.items[i]);
    return found;
}

static sc_stack_list stacks_through(const sc_functions *functions, const sc_stack_list *stacks,
                                    uint32_t number)
{
    sc_stack_list through = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = sc_stack_list_at(stacks, i);
        uint32_t level = 0;
        while (level < stack->depth &&
               sc_function_number(functions, stack->frames[level]) != number)
            level++;
        if (level < stack->depth)
            SC_PUSH(&through, stack);
    }
    return through;
}

sc_neighborhood sc_neighborhood_of(const sc_functions *functions, const sc_stack_list *stacks,
                                   const sc_function *function)
{
    sc_neighborhood found = {{function}};
    sc_neighborhood **homes = sc_alloc_zeroed(functions->list.count, sizeof *homes);
    uint32_t number = (uint32_t)(function - functions->list.items);
    homes[number] = &found;
    sc_stack_list through = stacks_through(functions, stacks, number);
    add_calls(functions, &through, homes);
    SC_ARRAY_DEINIT(&through);
    free((void *)homes);
    rank_neighbors(&found);
    return found;
}

void sc_neighborhood_deinit(sc_neighborhood *neighborhood)
{
    SC_ARRAY_DEINIT(&neighborhood->callers);
    SC_ARRAY_DEINIT(&neighborhood->callees);
}

void sc_neighborhoods_deinit(sc_neighborhoods *neighborhoods)
{
    for (size_t i = 0; i < neighborhoods->count; i++)
        sc_neighborhood_deinit(&neighborhoods->items[i]);
    SC_ARRAY_DEINIT(neighborhoods);
}
