// Running work on several threads, with results that do not depend on how many.
#ifndef SC_BASE_WORKERS_H
#define SC_BASE_WORKERS_H

#include "base/error.h"

enum { SC_MOST_JOBS = 256 };

// The processors that this process may use, up to a count past which more rarely pay.
unsigned sc_default_jobs(void);

// How many threads work on the same thing as the caller; 1 outside the functions below. Work that
// keeps them all waiting, as under an sc_once, may take that many jobs.
unsigned sc_team_size(void);

// Items of work pass through three or four steps. Each item lives in a slot, numbered below
// `sc_pipeline_slots`, that is reused after its last step; threads are numbered below `jobs`.
typedef struct {
    // Fills a slot, or sets `*done` and leaves it unused. One call at a time.
    sc_error *(*produce)(void *context, unsigned slot, bool *done);
    // Any number of calls at a time. Each thread sees its items in the order they were produced.
    void (*process)(void *context, unsigned slot, unsigned thread);
    // One call at a time, in the order of production; it may overlap `produce`. Optional.
    sc_error *(*commit)(void *context, unsigned slot);
    void *context;
    // After a commit that succeeded; any number of calls at a time. Optional.
    void (*finish)(void *context, unsigned slot);
} sc_pipeline;

unsigned sc_pipeline_slots(unsigned jobs);

// Runs until production is done or a step fails; the items before that one are all committed. The
// calling thread is thread 0; with one job no other is started.
SC_MUST_USE sc_error *sc_pipeline_run(const sc_pipeline *pipeline, unsigned jobs);

// Calls `task` for every index below `count`, in any order, on threads numbered below `jobs`.
void sc_parallel_for(unsigned jobs, size_t count,
                     void (*task)(void *context, size_t index, unsigned thread), void *context);

#endif
