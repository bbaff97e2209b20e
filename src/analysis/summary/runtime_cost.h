// What a language's runtime cost: the glue that was hidden, and the work that was not.
#ifndef SC_ANALYSIS_SUMMARY_RUNTIME_COST_H
#define SC_ANALYSIS_SUMMARY_RUNTIME_COST_H

#include "analysis/model/costs.h"

typedef struct {
    uint64_t with_hidden_frames;
    uint64_t in_hidden_frames; // Which now counts for their callers.
    // By role, of the stacks with such work inside the last of the program's own functions.
    uint64_t work[SC_ROLE_COUNT];
} sc_runtime_cost;

sc_runtime_cost sc_runtime_cost_of(const sc_functions *functions, const sc_stack_list *stacks);

// The runtime whose functions are on the most stacks, if any is on half of `whole`.
sc_runtime sc_main_runtime(const sc_costs *costs, uint64_t whole);

// The weight that an interpreter spent on functions which no frame names, with what they called
// if `is_glue_hidden`: only the innermost of its frames is left then.
uint64_t sc_interpreted_weight(const sc_costs *costs, bool is_glue_hidden);

#endif
