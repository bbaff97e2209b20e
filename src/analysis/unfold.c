#include "analysis/unfold.h"

#include "analysis/tally.h"

enum {
    LEAST_MEAN_OF_PERIODS = 100000, // Lines that hold more than this do not count samples.
    LEAST_FIXED_PERIOD = 1000,      // A smaller common divisor is chance.
};

static bool is_folded(const sc_profile *profile)
{
    return profile->events.count == 1 && profile->inputs.count &&
           profile->inputs.items[0].info.recorder->sums_samples;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

// The weight of one sample, or 0 if the counts are sums of uneven periods.
static uint64_t folded_period(const sc_profile *profile)
{
    const sc_event *lines = &profile->events.items[0];
    if (sc_share(lines->weight, lines->samples) < LEAST_MEAN_OF_PERIODS)
        return 1;
    uint64_t period = 0;
    for (size_t i = 0; i < profile->stacks.count; i++)
        period = common_divisor(profile->stacks.items[i].weight, period);
    return period >= LEAST_FIXED_PERIOD ? period : 0;
}

void sc_profile_unfold(sc_profile *profile)
{
    uint64_t period = is_folded(profile) ? folded_period(profile) : 0;
    for (size_t i = 0; period && i < profile->stacks.count; i++) {
        sc_stack *stack = &profile->stacks.items[i];
        stack->samples = stack->weight / period;
        stack->squared_weights = (double)stack->weight * (double)period;
    }
}
