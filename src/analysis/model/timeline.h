// How the cost is spread over time.
#ifndef SC_ANALYSIS_MODEL_TIMELINE_H
#define SC_ANALYSIS_MODEL_TIMELINE_H

#include "analysis/model/slice.h"

// Equal stretches of time that together make up `span`. A zeroed one has none.
typedef struct {
    sc_range span;
    sc_u64_list weights;
    uint64_t heaviest;
} sc_timeline;

// From the first moment to the end of the last. False if the profile has no two times to compare.
bool sc_timeline_span(const sc_profile *profile, sc_range *out);

// At most `count` buckets. A wait is shared among those that it lasts through.
sc_timeline sc_timeline_of(const sc_profile *profile, uint32_t event, sc_cpu_state state,
                           sc_range span, size_t count);
// The times of two buckets and of all between them.
sc_range sc_timeline_range(const sc_timeline *timeline, size_t one, size_t other);

#endif
