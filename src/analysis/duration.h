// How long the inputs of a profile were recorded for.
#ifndef SC_ANALYSIS_DURATION_H
#define SC_ANALYSIS_DURATION_H

#include "analysis/profile.h"

// From the first recorded sample to the last, summed over the inputs.
static inline uint64_t sc_profile_duration_ns(const sc_profile *profile)
{
    uint64_t duration_ns = 0;
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_stream_totals *totals = &profile->inputs.items[i].totals;
        if (totals->last_time_ns > totals->first_time_ns)
            duration_ns += totals->last_time_ns - totals->first_time_ns;
    }
    return duration_ns;
}

#endif
