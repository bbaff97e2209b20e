// Sums samples, and other profiles, into a profile.
#ifndef SC_ANALYSIS_PROFILE_BUILDER_H
#define SC_ANALYSIS_PROFILE_BUILDER_H

#include "analysis/profile.h"
#include "analysis/repeats.h"
#include "base/index.h"
#include "base/keys.h"

typedef struct {
    sc_digest digest;
    sc_squares squares; // Only while samples are read.
} sc_known_stack;

typedef struct {
    sc_profile *profile;
    sc_profile_request request;
    // A stack is known by a 128-bit digest, which the workers compute. So the one thread that sums
    // never has to fetch a stack's frames to compare them.
    SC_ARRAY(sc_known_stack) known;
    sc_index index;
    sc_keys event_keys;
    sc_keys waking_keys;
} sc_profile_builder;

void sc_profile_builder_init(sc_profile_builder *builder, const sc_session *session,
                             sc_profile_request request);
// Destroys the profile too, unless the caller has taken it and left NULL.
void sc_profile_builder_deinit(sc_profile_builder *builder);

// Reads one input into an empty builder.
SC_MUST_USE sc_error *sc_profile_builder_read(sc_profile_builder *builder, sc_stream *stream,
                                              unsigned jobs);

// Adds a profile of one input. It is an error if their weights do not fit.
SC_MUST_USE sc_error *sc_profile_builder_merge(sc_profile_builder *builder,
                                               const sc_profile *other);

// The stack borrows the sample's frames.
sc_stack sc_stack_of_sample(const sc_sample *sample);
// The profile of a stream that has been read to its end, with copies of these stacks.
SC_NEVER_NULL sc_profile *sc_profile_of_stacks(const sc_session *session, const sc_stream *stream,
                                               const sc_stack *stacks, size_t count);

// A new profile of the stacks as `rewrite` leaves them. It may change a stack's frames, which need
// last only until its next call, and drops the stack by leaving it no depth.
SC_NEVER_NULL sc_profile *sc_profile_rewritten(const sc_profile *profile,
                                               void (*rewrite)(void *context, sc_stack *stack),
                                               void *context);

#endif
