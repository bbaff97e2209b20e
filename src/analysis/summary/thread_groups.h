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
    uint64_t wanted_weight; // Of its waits, those that are not idle. For the caller to fill in.
} sc_thread_group;

typedef SC_ARRAY(sc_thread_group) sc_thread_groups;

sc_thread_groups sc_thread_groups_of(const sc_stack_list *stacks);
// The busiest first, and of those that never ran the idle last.
void sc_thread_groups_rank(sc_thread_groups *groups);
void sc_thread_groups_deinit(sc_thread_groups *groups);

#endif
