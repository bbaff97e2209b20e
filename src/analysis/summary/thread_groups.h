// The cost of each thread. The threads of a pool, which share a name, count as one.
#ifndef SC_ANALYSIS_SUMMARY_THREAD_GROUPS_H
#define SC_ANALYSIS_SUMMARY_THREAD_GROUPS_H

#include "analysis/model/slice.h"

typedef struct {
    const sc_thread *first;
    uint32_t thread_count;
    uint32_t seen_at;
    sc_slice on_cpu;
    sc_slice off_cpu;
} sc_thread_group;

// The busiest first.
typedef SC_ARRAY(sc_thread_group) sc_thread_groups;

sc_thread_groups sc_thread_groups_of(const sc_stack_list *stacks);
void sc_thread_groups_deinit(sc_thread_groups *groups);

#endif
