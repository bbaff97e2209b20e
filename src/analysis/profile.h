// The samples of one or more recordings, summed by event, thread and stack.
//
// Every list is in first-seen order, whatever the number of threads. Names, frames and threads
// belong to the session, which must outlive the profile.
#ifndef SC_ANALYSIS_PROFILE_H
#define SC_ANALYSIS_PROFILE_H

#include "base/arena.h"
#include "samples/stream.h"

typedef struct {
    const sc_name *name;
    uint32_t type;
    uint64_t config;
    uint64_t samples;
    uint64_t weight;
    sc_event_rank rank;
    bool is_time; // Weights are nanoseconds.
    // Has no samples of its own to show: an added counter, a dummy, or merged into another event.
    bool is_hidden;
    bool is_added_counter;
    bool has_call_chains;
    bool lacks_sample_counts; // Folded stacks that do not tell how many samples they sum.
} sc_event;

typedef struct {
    const sc_frame_id *frames; // The sampled function first, then its callers.
    const sc_thread *thread;
    uint64_t weight;
    uint64_t samples;
    double squared_weights; // The sum over its samples, for the sampling error.
    uint32_t depth;         // At least 1.
    uint32_t event;
    uint16_t flags; // The SC_SAMPLE_ flags of waits and of broken chains tell stacks apart.
    uint16_t cpu;   // 0 unless the request keeps CPUs apart.
    uint32_t input; // 0 unless the request keeps inputs apart.
} sc_stack;

// One sample, in the order of delivery: not always that of time.
typedef struct {
    uint64_t time_ns;
    uint64_t weight;
    uint32_t stack;
    uint32_t cpu;
} sc_moment;

// What ended some of the waits of one stack. The waker's `samples` is their number.
typedef struct {
    uint32_t wait; // An index into the stacks.
    sc_stack waker;
} sc_waking;

// An input that was read. Its `info` has no attrs, build ids or files.
typedef struct {
    sc_recording_info info;
    sc_stream_totals totals;
} sc_input;

typedef struct {
    bool timeline;     // Keep every sample's moment.
    bool inputs_apart; // Never merge the stacks of two inputs.
    bool cpus_apart;   // Nor those of two CPUs.
} sc_profile_request;

typedef struct {
    const sc_session *session;
    SC_ARRAY(sc_input) inputs;
    SC_ARRAY(sc_event) events; // In attr order; those of later inputs are matched by name.
    SC_ARRAY(sc_stack) stacks;
    SC_ARRAY(sc_moment) timeline;
    SC_ARRAY(sc_waking) wakings; // With the `wakers` rule.
    // With the `counters` rule: for each stack, the increase of each of the first `counter_count`
    // events.
    sc_u64_list counters;
    size_t counter_count;
    sc_arena arena;
} sc_profile;

void sc_profile_destroy(sc_profile *profile);

// What a message about the profile should start with: the path of its one input, or words for all.
const char *sc_profile_subject(const sc_profile *profile);

// From the first recorded sample to the last, summed over the inputs.
static inline uint64_t sc_profile_duration_ns(const sc_profile *profile)
{
    uint64_t duration_ns = 0;
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_stream_totals *totals = &profile->inputs.items[i].totals;
        duration_ns += totals->last_time_ns - totals->first_time_ns;
    }
    return duration_ns;
}

// One number for a stack's thread and CPU. No two threads lie 2^48 bytes apart.
static inline uint64_t sc_stack_place(const sc_stack *stack)
{
    return (uintptr_t)stack->thread ^ (uint64_t)stack->cpu << 48;
}

static inline const sc_frame *sc_stack_frame(const sc_profile *profile, const sc_stack *stack,
                                             size_t level)
{
    return sc_frame_at(profile->session->frames, stack->frames[level]);
}

#endif
