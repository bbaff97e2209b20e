// The cost of some stacks by process, thread or library.
#ifndef SC_ANALYSIS_MODEL_SHARES_H
#define SC_ANALYSIS_MODEL_SHARES_H

#include "analysis/model/functions.h"
#include "analysis/model/tally.h"

typedef enum { SC_BY_PROCESS, SC_BY_THREAD, SC_BY_THREAD_NAME, SC_BY_LIBRARY } sc_share_kind;

typedef struct {
    const sc_name *name;
    const sc_thread *thread; // Under its last name; of a process, the main one if it was sampled.
    uint64_t weight;
} sc_named_share;

typedef SC_ARRAY(sc_named_share) sc_named_shares;

// The heaviest first. A library's cost is that of the samples taken in it.
sc_named_shares sc_shares_by(sc_share_kind kind, const sc_functions *functions,
                             const sc_stack_list *stacks);

#endif
