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

typedef struct {
    uint32_t own;
    uint32_t place; // In that function's list of neighbors, plus one.
} known_call;

// The calls of one direction.
typedef struct {
    const sc_functions *functions;
    const sc_stack_list *stacks;
    known_call *latest; // By neighbor. Mostly one function is wanted, and this spares the map.
    sc_map places;
} call_count;

static SC_NO_INLINE known_call find_call(call_count *count, sc_cost_list *neighbors, uint32_t own,
                                         uint32_t neighbor)
{
    uint32_t *place = sc_map_get(&count->places, sc_map_key(own, neighbor), 0);
    if (!*place) {
        SC_PUSH(neighbors, (sc_function_cost){&count->functions->list.items[neighbor]});
        *place = (uint32_t)neighbors->count;
    }
    return (known_call){own, *place};
}

static inline void add_call(call_count *count, sc_cost_list *neighbors, uint32_t own,
                            uint32_t neighbor, size_t stack)
{
    known_call *call = &count->latest[neighbor];
    if (SC_UNLIKELY(!call->place || call->own != own))
        *call = find_call(count, neighbors, own, neighbor);
    sc_function_cost *cost = &neighbors->items[call->place - 1];
    if (sc_is_first_visit(&cost->visit, stack))
        sc_tally_add(&cost->total, count->stacks->items[stack]);
}

// `homes` has the neighborhood of each function, or NULL.
static void add_calls(const sc_functions *functions, const sc_stack_list *stacks,
                      sc_neighborhood *const *homes)
{
    call_count callers = {functions, stacks,
                          sc_alloc_zeroed(functions->list.count, sizeof(known_call))};
    call_count callees = {functions, stacks,
                          sc_alloc_zeroed(functions->list.count, sizeof(known_call))};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = sc_stack_list_at(stacks, i);
        const sc_frame_id *frames = stack->frames;
        for (uint32_t level = 0, depth = stack->depth; level < depth; level++) {
            uint32_t own = sc_function_number(functions, frames[level]);
            if (SC_LIKELY(!homes[own]))
                continue;
            uint32_t callee = level ? sc_function_number(functions, frames[level - 1]) : own;
            uint32_t caller =
                level + 1 < depth ? sc_function_number(functions, frames[level + 1]) : own;
            if (callee != own)
                add_call(&callees, &homes[own]->callees, own, callee, i);
            if (caller != own)
                add_call(&callers, &homes[own]->callers, own, caller, i);
        }
    }
    free(callers.latest);
    free(callees.latest);
    sc_map_deinit(&callers.places);
    sc_map_deinit(&callees.places);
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

sc_neighborhood sc_neighborhood_of(const sc_functions *functions, const sc_stack_list *stacks,
                                   const sc_function *function)
{
    sc_neighborhood found = {{function}};
    sc_neighborhood **homes = sc_alloc_zeroed(functions->list.count, sizeof *homes);
    homes[function - functions->list.items] = &found;
    add_calls(functions, stacks, homes);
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
