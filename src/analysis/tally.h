// Sums of samples that keep what their sampling error is worked out from.
#ifndef SC_ANALYSIS_TALLY_H
#define SC_ANALYSIS_TALLY_H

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

// `part` over `whole`, or 0 if the whole is.
static inline double sc_share(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

#endif
