// Who asked the system to wait or to work: the caller above the kernel and its wrappers.
#ifndef SC_ANALYSIS_SUMMARY_WAIT_SITE_H
#define SC_ANALYSIS_SUMMARY_WAIT_SITE_H

#include "analysis/model/functions.h"
#include "analysis/model/tally.h"

typedef struct {
    const sc_function *caller;
    const sc_function *call; // The wrapper it called, such as pthread_cond_wait. May be NULL.
} sc_wait_site;

sc_wait_site sc_wait_site_of(const sc_functions *functions, const sc_stack *stack);

// For a function of the kernel or of a wrapper library: the caller above them that more than half
// its weight in these stacks comes from. Otherwise NULL.
const sc_function *sc_usual_caller_of(const sc_functions *functions, const sc_stack_list *stacks,
                                      const sc_function *callee);

#endif
