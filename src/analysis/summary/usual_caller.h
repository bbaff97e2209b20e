// Who asked the system to work: the caller above the kernel and its wrappers.
#ifndef SC_ANALYSIS_SUMMARY_USUAL_CALLER_H
#define SC_ANALYSIS_SUMMARY_USUAL_CALLER_H

#include "analysis/model/tally.h"
#include "analysis/waits/plumbing.h"

// For a function of the plumbing: the caller above that from which more than half its weight in
// these stacks comes. Otherwise NULL.
const sc_function *sc_usual_caller_of(sc_plumbing *plumbing, const sc_stack_list *stacks,
                                      const sc_function *callee);

#endif
