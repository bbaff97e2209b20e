// Works out how many samples lie behind folded stacks.
#ifndef SC_ANALYSIS_UNFOLD_H
#define SC_ANALYSIS_UNFOLD_H

#include "analysis/profile.h"

// Whether any input is folded stacks, which have no times and no single samples.
bool sc_profile_is_folded(const sc_profile *profile);

// A line of folded stacks is read as one sample, but stands for many. Where the counts tell how
// many, this corrects the profile's stacks. It leaves other inputs alone.
void sc_profile_unfold(sc_profile *profile);

// Folded stacks with decimals count in a smaller unit than others. Where both profiles are of
// folded stacks, this gives them the smaller of their units. `sc_profile_unfold` does the same
// among the inputs of one.
void sc_profiles_share_unit(sc_profile *a, sc_profile *b);

#endif
