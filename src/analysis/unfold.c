#include "analysis/unfold.h"

#include "analysis/model/tally.h"

enum {
    LEAST_MEAN_OF_PERIODS = 100000, // Lines that hold more than this do not count samples.
    LEAST_FIXED_PERIOD = 1000,      // A smaller common divisor is chance.
};

bool sc_profile_is_folded(const sc_profile *profile)
{
    for (size_t i = 0; i < profile->inputs.count; i++)
        if (profile->inputs.items[i].info.recorder->sums_samples)
            return true;
    return false;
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
    if (profile->events.count != 1 || !sc_profile_is_folded(profile))
        return;
    sc_event *event = &profile->events.items[0];
    uint64_t period = folded_period(profile);
    event->lacks_sample_counts = !period;
    event->samples = period ? event->weight / period : event->samples;
    for (size_t i = 0; period && i < profile->stacks.count; i++) {
        sc_stack *stack = &profile->stacks.items[i];
        stack->samples = stack->weight / period;
        stack->squared_weights = (double)stack->weight * (double)period;
    }
}
