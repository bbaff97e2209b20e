// Sums of samples that keep what their sampling error is worked out from.
#ifndef SC_ANALYSIS_MODEL_TALLY_H
#define SC_ANALYSIS_MODEL_TALLY_H

#include "analysis/profile.h"

typedef struct {
    uint64_t weight;
    uint64_t samples;
    double squared_weights; // Estimates the variance of `weight`.
} sc_tally;

typedef SC_ARRAY(const sc_stack *) sc_stack_list;

static inline void sc_tally_add(sc_tally *tally, const sc_stack *stack)
{
    tally->weight += stack->weight;
    tally->samples += stack->samples;
    tally->squared_weights += stack->squared_weights;
}

// A stack counts once in a total, however often recursion brings it to the same function, call,
// line or row. Each total keeps one of these, which starts out zeroed.
typedef struct {
    uint32_t last_stack; // Plus one.
} sc_visit;

static inline bool sc_is_first_visit(sc_visit *visit, size_t stack)
{
    bool is_first = visit->last_stack != stack + 1;
    visit->last_stack = (uint32_t)stack + 1;
    return is_first;
}

// A loop over scattered stacks asks for the frames of the one this far ahead.
enum { SC_STACKS_AHEAD = 8 };

static inline void sc_frames_prefetch(const sc_frame_id *frames, uint32_t depth)
{
    SC_PREFETCH(frames);
    SC_PREFETCH(frames + depth / 2);
    SC_PREFETCH(frames + depth);
}

// Also asks for a later stack's frames.
static inline const sc_stack *sc_stack_list_at(const sc_stack_list *stacks, size_t index)
{
    const sc_stack *later = stacks->items[SC_MIN(index + SC_STACKS_AHEAD, stacks->count - 1)];
    sc_frames_prefetch(later->frames, later->depth);
    return stacks->items[index];
}

// `part` over `whole`, or 0 if the whole is.
static inline double sc_share(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

#endif
