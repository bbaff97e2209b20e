// Choosing among the events of a profile, for the commands that show one.
#ifndef SC_ANALYSIS_EVENTS_H
#define SC_ANALYSIS_EVENTS_H

#include "analysis/profile.h"

// Makes one event X of a hybrid processor's cpu_core/X/ and cpu_atom/X/.
void sc_events_merge_hybrid(sc_profile *profile);

// The event to show when the user named none: that of the first sample in a recording by
// simpleperf, otherwise the one with most samples. A higher rank comes before either. With no
// samples it is 0.
uint32_t sc_events_default(const sc_profile *profile);

// Merges hybrid events, takes the default, and tells the log which others are left out.
uint32_t sc_events_choose(sc_profile *profile);

#endif
