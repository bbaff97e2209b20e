// Where the cost of one event went, and how far to trust that.
#ifndef SC_ANALYSIS_SUMMARY_SUMMARY_H
#define SC_ANALYSIS_SUMMARY_SUMMARY_H

#include "analysis/summary/app_code.h"
#include "analysis/summary/caveats.h"
#include "analysis/summary/runtime_cost.h"
#include "analysis/summary/subtrees.h"
#include "analysis/summary/thread_groups.h"
#include "analysis/waits/waits.h"

enum { SC_SUMMARY_BUSY_THREADS = 5, SC_SUMMARY_SUBTREES = 14 };

typedef struct {
    const sc_name *name;
    uint64_t weight; // Of the samples taken in it.
} sc_library_cost;

// Lists have the heaviest first. The profile must outlive the summary.
typedef struct {
    const sc_profile *profile;
    const sc_event *event;
    uint64_t duration_ns; // From the first recorded sample to the last, summed over the inputs.
    uint64_t recorded_samples; // Of all events, before any filter.
    sc_slice on_cpu;           // Everything, unless the recording traces time off the CPU.
    sc_slice off_cpu;
    sc_thread_groups threads;
    sc_waits waits; // Their threads are indexes into `threads`.

    // The rest is about the work: the on-CPU samples or, if there are none, the off-CPU ones.
    const sc_slice *work;
    sc_cost_list hottest; // Every function that has a cost of its own.
    SC_ARRAY(sc_library_cost) libraries;
    sc_subtree_list subtrees;
    sc_app_functions app_functions;
    sc_runtime_cost runtime;
    sc_caveat_list caveats;
    sc_functions functions;
} sc_summary;

void sc_summary_init(sc_summary *summary, const sc_profile *profile, uint32_t event);
// The same in two steps. The first sets the profile, the event and the functions, which other
// threads may read during the second.
void sc_summary_begin(sc_summary *summary, const sc_profile *profile, uint32_t event);
void sc_summary_finish(sc_summary *summary);
void sc_summary_deinit(sc_summary *summary);

// A thread's part of the work.
const sc_slice *sc_summary_work_of(const sc_summary *summary, const sc_thread_group *thread);

#endif
