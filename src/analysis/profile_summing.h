// Sums a stream's samples into a profile: workers digest each batch, and one adds it in order.
#ifndef SC_ANALYSIS_PROFILE_SUMMING_H
#define SC_ANALYSIS_PROFILE_SUMMING_H

#include "analysis/profile_builder.h"

// Reads one input into an empty builder.
SC_MUST_USE sc_error *sc_profile_builder_read(sc_profile_builder *builder, sc_stream *stream,
                                              unsigned jobs);

// The stack borrows the sample's frames.
sc_stack sc_stack_of_sample(const sc_sample *sample);

#endif
