// Who asked for a wait: the caller above the system call and its wrappers.
#ifndef SC_ANALYSIS_WAIT_SITE_H
#define SC_ANALYSIS_WAIT_SITE_H

#include "analysis/functions.h"

typedef struct {
    const sc_function *caller;
    const sc_function *call; // The wrapper it called, such as pthread_cond_wait. May be NULL.
} sc_wait_site;

sc_wait_site sc_wait_site_of(const sc_functions *functions, const sc_stack *stack);

#endif
