// The callers and callees of the functions that a user's patterns match.
#ifndef SC_ANALYSIS_CALLERS_H
#define SC_ANALYSIS_CALLERS_H

#include "analysis/model/costs.h"

typedef struct {
    const sc_event *event;
    sc_tally all; // Of the event.
    sc_neighborhoods matches;
    sc_functions functions;
} sc_callers;

// Fails if no function matches. Deinitialize it either way.
SC_MUST_USE sc_error *sc_callers_init(sc_callers *callers, const sc_profile *profile,
                                      uint32_t event, const sc_text_list *texts);
void sc_callers_deinit(sc_callers *callers);

#endif
