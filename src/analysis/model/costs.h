// What each function costs in some stacks, and who calls whom.
#ifndef SC_ANALYSIS_MODEL_COSTS_H
#define SC_ANALYSIS_MODEL_COSTS_H

#include "analysis/model/functions.h"
#include "analysis/model/tally.h"

typedef struct {
    const sc_function *function;
    sc_tally self;
    sc_tally total; // With its callees.
    sc_visit visit;
} sc_function_cost;

typedef SC_ARRAY(sc_function_cost) sc_cost_list;

// A zeroed one is ready.
typedef struct {
    sc_function_cost *of; // By function number.
    sc_u32_list present;  // The functions that are in the stacks, in first-seen order.
} sc_costs;

// Replaces what was counted before, in time that does not depend on how many functions there are.
void sc_costs_count(sc_costs *costs, const sc_functions *functions, const sc_stack_list *stacks);
void sc_costs_deinit(sc_costs *costs);

// A neighbour's total is that of the stacks with the call. A function is not its own neighbour;
// with recursion through others, its calls can add up to more than its total. The heaviest come
// first.
typedef struct {
    sc_function_cost cost;
    sc_cost_list callers;
    sc_cost_list callees;
} sc_neighborhood;

typedef SC_ARRAY(sc_neighborhood) sc_neighborhoods;

// Of the functions in the stacks that `is_wanted` marks, by number.
sc_neighborhoods sc_neighborhoods_of(const sc_functions *functions, const sc_stack_list *stacks,
                                     const bool *is_wanted);
// Of one function, without its own cost. Far quicker than the above.
sc_neighborhood sc_neighborhood_of(const sc_functions *functions, const sc_stack_list *stacks,
                                   const sc_function *function);
void sc_neighborhood_deinit(sc_neighborhood *neighborhood);
void sc_neighborhoods_deinit(sc_neighborhoods *neighborhoods);

// For sorting costs: the heaviest first, and equal ones by name.
int sc_costs_compare_self(const void *left, const void *right);
int sc_costs_compare_total(const void *left, const void *right);

#endif
