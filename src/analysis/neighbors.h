// The direct callers and callees of the functions whose names match.
#ifndef SC_ANALYSIS_NEIGHBORS_H
#define SC_ANALYSIS_NEIGHBORS_H

#include "analysis/functions.h"

// The stacks in which one function calls another, each counted once. A function is not its own
// neighbour; with recursion through others, its calls can add up to more than its total.
typedef struct {
    const sc_function *neighbor;
    sc_tally cost;
    const sc_stack *last_stack;
} sc_neighbor;

typedef SC_ARRAY(sc_neighbor) sc_neighbor_list;

typedef struct {
    sc_function_cost cost;
    sc_neighbor_list callers;
    sc_neighbor_list callees;
} sc_neighborhood;

// Lists have the heaviest first.
typedef struct {
    const sc_event *event;
    sc_tally all; // Of the event.
    SC_ARRAY(sc_neighborhood) matches;
    sc_functions functions;
} sc_neighbors;

// Fails if no function matches.
SC_MUST_USE sc_error *sc_neighbors_init(sc_neighbors *neighbors, const sc_profile *profile,
                                        uint32_t event, const sc_regex_list *patterns);
void sc_neighbors_deinit(sc_neighbors *neighbors);

#endif
