// Which frames of two builds are the same function.
#ifndef SC_ANALYSIS_DIFF_MATCHING_H
#define SC_ANALYSIS_DIFF_MATCHING_H

#include "analysis/model/functions.h"

// As `sc_functions_init`, but joins the names and libraries that differ only in what changes
// between builds (binary/stable_name.h). One that has a single spelling keeps it.
void sc_functions_init_across_builds(sc_functions *functions, const sc_session *session);

#endif
