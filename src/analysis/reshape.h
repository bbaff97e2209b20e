// Rewrites the stacks of a finished profile.
#ifndef SC_ANALYSIS_RESHAPE_H
#define SC_ANALYSIS_RESHAPE_H

#include "analysis/profile.h"
#include "samples/steps.h"

// A new profile in the same session: the steps applied in order, stacks that became equal summed,
// and the moments of those that are left. Patterns see frames as `profile` has them. It may add a
// frame to the session. Fails only if an expression gives up.
SC_MUST_USE sc_error *sc_profile_reshape(const sc_profile *profile, const sc_step_list *steps,
                                         sc_profile **out);

#endif
