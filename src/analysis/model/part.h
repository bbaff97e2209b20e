// A slice as a profile of its own, for the analyses that take a whole one.
#ifndef SC_ANALYSIS_MODEL_PART_H
#define SC_ANALYSIS_MODEL_PART_H

#include "analysis/model/slice.h"

// It borrows from `profile`, and has no counters. Wakings have no times, so a range of time drops
// them.
SC_NEVER_NULL sc_profile *sc_part_create(const sc_profile *profile, sc_slice_request request);
void sc_part_destroy(sc_profile *part);

#endif
