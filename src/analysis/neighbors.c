#include "analysis/neighbors.h"

#include "base/map.h"

// A function's place among the matches, plus one, by its number. To be freed.
static uint32_t *find_matches(sc_neighbors *neighbors, const sc_stack_list *stacks,
                              const sc_regex_list *patterns)
{
    size_t count = neighbors->functions.list.count;
    uint32_t *places = sc_alloc_zeroed(count, sizeof *places);
    sc_function_cost *costs = sc_functions_costs(&neighbors->functions, stacks);
    for (size_t i = 0; i < count; i++) {
        if (costs[i].total.samples &&
            sc_regex_list_match(patterns, sc_name_span(costs[i].function->name))) {
            SC_PUSH(&neighbors->matches, (sc_neighborhood){costs[i]});
            places[i] = (uint32_t)neighbors->matches.count;
        }
    }
    free(costs);
    return places;
}

static void add_call(sc_neighbor_list *list, sc_map *places, uint64_t call,
                     const sc_function *function, const sc_stack *stack)
{
    uint32_t place = *sc_map_get(places, call, (uint32_t)list->count);
    if (place == list->count)
        SC_PUSH(list, (sc_neighbor){function});
    sc_neighbor *neighbor = &list->items[place];
    if (neighbor->last_stack != stack)
        sc_tally_add(&neighbor->cost, stack);
    neighbor->last_stack = stack;
}

static void add_calls(sc_neighbors *neighbors, const sc_stack_list *stacks, const uint32_t *places)
{
    const sc_functions *functions = &neighbors->functions;
    sc_map caller_places = {0};
    sc_map callee_places = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        for (uint32_t level = 1; level < stack->depth; level++) {
            uint32_t caller = sc_function_number(functions, stack->frames[level]);
            uint32_t callee = sc_function_number(functions, stack->frames[level - 1]);
            uint64_t call = sc_map_key(caller, callee);
            if (caller != callee && places[callee])
                add_call(&neighbors->matches.items[places[callee] - 1].callers, &caller_places,
                         call, &functions->list.items[caller], stack);
            if (caller != callee && places[caller])
                add_call(&neighbors->matches.items[places[caller] - 1].callees, &callee_places,
                         call, &functions->list.items[callee], stack);
        }
    }
    sc_map_deinit(&caller_places);
    sc_map_deinit(&callee_places);
}

static int compare_neighbors(const void *left, const void *right)
{
    const sc_neighbor *a = left;
    const sc_neighbor *b = right;
    int order = SC_COMPARE(b->cost.weight, a->cost.weight);
    return order ? order : sc_function_compare(a->neighbor, b->neighbor);
}

static int compare_matches(const void *left, const void *right)
{
    const sc_function_cost *a = &((const sc_neighborhood *)left)->cost;
    const sc_function_cost *b = &((const sc_neighborhood *)right)->cost;
    int order = SC_COMPARE(b->total.weight, a->total.weight);
    return order ? order : sc_function_compare(a->function, b->function);
}

sc_error *sc_neighbors_init(sc_neighbors *neighbors, const sc_profile *profile, uint32_t event,
                            const sc_regex_list *patterns)
{
    *neighbors = (sc_neighbors){.event = &profile->events.items[event]};
    sc_functions_init(&neighbors->functions, profile->session, SC_JAVA_BY_FILE);
    sc_stack_list stacks = {0};
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_stack *stack = &profile->stacks.items[i];
        if (stack->event == event) {
            SC_PUSH(&stacks, stack);
            sc_tally_add(&neighbors->all, stack);
        }
    }
    uint32_t *places = find_matches(neighbors, &stacks, patterns);
    add_calls(neighbors, &stacks, places);
    free(places);
    SC_ARRAY_DEINIT(&stacks);

    SC_SORT(&neighbors->matches, compare_matches);
    for (size_t i = 0; i < neighbors->matches.count; i++) {
        SC_SORT(&neighbors->matches.items[i].callers, compare_neighbors);
        SC_SORT(&neighbors->matches.items[i].callees, compare_neighbors);
    }
    sc_error *error = sc_regex_list_check(patterns);
    if (!error && !neighbors->matches.count)
        error = sc_error_create(SC_ERROR_UNSUPPORTED,
                                "%s: no sampled stack has a function that matches; 'scorch report "
                                "--children' lists their names",
                                sc_profile_subject(profile));
    if (error)
        sc_neighbors_deinit(neighbors);
    return error;
}

void sc_neighbors_deinit(sc_neighbors *neighbors)
{
    for (size_t i = 0; i < neighbors->matches.count; i++) {
        SC_ARRAY_DEINIT(&neighbors->matches.items[i].callers);
        SC_ARRAY_DEINIT(&neighbors->matches.items[i].callees);
    }
    SC_ARRAY_DEINIT(&neighbors->matches);
    sc_functions_deinit(&neighbors->functions);
}
