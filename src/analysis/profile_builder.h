// Builds a profile from stacks and from other profiles.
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

// Adds a profile of one input. It is an error if their weights do not fit.
SC_MUST_USE sc_error *sc_profile_builder_merge(sc_profile_builder *builder,
                                               const sc_profile *other);

// The profile of a stream that has been read to its end, with copies of these stacks.
SC_NEVER_NULL sc_profile *sc_profile_of_stacks(const sc_session *session, const sc_stream *stream,
                                               const sc_stack *stacks, size_t count);

// A new profile of the stacks as `rewrite` leaves them. It may change a stack's frames, which need
// last only until its next call, and drops the stack by leaving it no depth.
SC_NEVER_NULL sc_profile *sc_profile_rewritten(const sc_profile *profile,
                                               void (*rewrite)(void *context, sc_stack *stack),
                                               void *context);

// The steps that profile_summing.c takes too.

static inline sc_digest sc_stack_digest(const sc_stack *stack)
{
    sc_digest digest = sc_digest_bytes(stack->frames, stack->depth * sizeof *stack->frames);
    // Both mixes are one to one, so stacks with equal frames and another owner stay apart.
    digest.low ^= sc_hash_u64(sc_stack_place(stack));
    digest.high ^=
        sc_hash_u64((uint64_t)stack->input << 32 | (uint64_t)stack->event << 16 | stack->flags);
    return digest;
}

static inline uint64_t sc_stack_hash(sc_digest digest)
{
    return digest.low ^ digest.high;
}

// The index of the stack with this digest. A new one is left for the caller to fill in.
static inline uint32_t sc_profile_number_stack(sc_profile_builder *builder, sc_digest digest,
                                               bool *out_is_new)
{
    sc_profile *profile = builder->profile;
    sc_index_probe probe = sc_index_start(&builder->index, sc_stack_hash(digest));
    *out_is_new = false;
    for (uint32_t at; sc_index_next(&builder->index, &probe, &at);) {
        sc_digest known = builder->known.items[at].digest;
        if (known.low == digest.low && known.high == digest.high)
            return at;
    }
    *out_is_new = true;
    uint32_t at = (uint32_t)profile->stacks.count;
    SC_RESERVE(&profile->stacks, 1);
    SC_PUSH(&builder->known, (sc_known_stack){digest});
    profile->stacks.count++;
    SC_EXTEND(&profile->counters, profile->stacks.count * profile->counter_count);
    sc_index_add(&builder->index, probe, at);
    return at;
}

void sc_profile_add_waking(sc_profile_builder *builder, sc_waking addition, sc_digest digest);
void sc_profile_describe_events(sc_profile *profile, const sc_stream *stream);
void sc_profile_add_input(sc_profile *profile, const sc_recording_info *info,
                          const sc_stream_totals *totals);

#endif
