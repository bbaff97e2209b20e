// From the paths that a user gives to a profile.
#ifndef SC_ANALYSIS_LOAD_H
#define SC_ANALYSIS_LOAD_H

#include "analysis/profile.h"

// Reads and sums the inputs (samples/inputs.h). Among several, a bad one is reported and skipped.
SC_MUST_USE sc_error *sc_profile_load(sc_session *session, const sc_text_list *paths,
                                      sc_profile_request request, sc_profile **out);

#endif
