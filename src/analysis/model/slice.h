// The part of a profile that a view is about.
#ifndef SC_ANALYSIS_MODEL_SLICE_H
#define SC_ANALYSIS_MODEL_SLICE_H

#include "analysis/model/tally.h"

typedef enum { SC_ON_AND_OFF_CPU, SC_ON_CPU, SC_OFF_CPU } sc_cpu_state;

// What is zero or NULL does not narrow, but for the event.
typedef struct {
    uint32_t event;
    sc_cpu_state state;
    const sc_thread *process; // Any of its threads.
    const sc_thread *thread;  // Under any of its names.
    const sc_range *times;    // The profile needs a timeline.
    const char *thread_name;
    const char *library; // That of the sampled function, as a function has it.
} sc_slice_request;

typedef struct {
    sc_stack_list stacks;
    sc_tally all;
    bool has_call_chains;
    sc_stack *in_range; // With `times`: the profile's stacks, weighed by those samples alone.
} sc_slice;

sc_slice sc_slice_of(const sc_profile *profile, sc_slice_request request);
void sc_slice_deinit(sc_slice *slice);

// As with --time, a wait is cut at the edges and a sum of waits is in no range. False if nothing
// of the moment, which is one of `stack`, is left.
static inline bool sc_moment_clip(sc_moment *moment, const sc_stack *stack, sc_range times)
{
    if (!(stack->flags & SC_SAMPLE_OFF_CPU))
        return moment->time_ns >= times.first && moment->time_ns <= times.last;
    return !(stack->flags & SC_SAMPLE_UNTIMED) &&
           sc_range_clip(times, &moment->time_ns, &moment->weight);
}

static inline bool sc_stack_is_in_state(const sc_stack *stack, sc_cpu_state state)
{
    return !state || state == (stack->flags & SC_SAMPLE_OFF_CPU ? SC_OFF_CPU : SC_ON_CPU);
}

static inline void sc_slice_add(sc_slice *slice, const sc_stack *stack)
{
    SC_PUSH(&slice->stacks, stack);
    sc_tally_add(&slice->all, stack);
    slice->has_call_chains |= stack->depth > 1 || stack->flags & SC_SAMPLE_GLUE_HIDDEN;
}

#endif
