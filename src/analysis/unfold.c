#include "analysis/unfold.h"

#include "analysis/model/tally.h"
#include "recording/folded_input.h"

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

static int decimals_of(const sc_name *event)
{
    return sc_folded_event_decimals(event->text);
}

static uint64_t power_of_ten(int exponent)
{
    uint64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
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
    uint64_t one = power_of_ten(decimals_of(lines->name)); // So 1000.5 is as noisy as 1000.
    if (sc_share(lines->weight, lines->samples) < LEAST_MEAN_OF_PERIODS * (double)one)
        return one;
    uint64_t period = 0;
    for (size_t i = 0; i < profile->stacks.count; i++)
        period = common_divisor(profile->stacks.items[i].weight, period);
    return period >= LEAST_FIXED_PERIOD * one ? period : 0;
}

// The event with the smallest unit; NULL unless all are of folded stacks.
static const sc_name *smallest_unit(const sc_profile *profile)
{
    const sc_name *smallest = NULL;
    for (size_t i = 0; i < profile->events.count; i++) {
        const sc_name *name = profile->events.items[i].name;
        if (decimals_of(name) < 0)
            return NULL;
        smallest = smallest && decimals_of(smallest) > decimals_of(name) ? smallest : name;
    }
    return sc_profile_is_folded(profile) ? smallest : NULL;
}

// Makes one event of all, unless their sum would not fit.
static void convert(sc_profile *profile, const sc_name *unit)
{
    sc_event sum = profile->events.items[0];
    sum.name = unit;
    sum.samples = sum.weight = 0;
    uint64_t *factors = sc_alloc(profile->events.count, sizeof *factors);
    for (size_t i = 0; i < profile->events.count; i++) {
        const sc_event *event = &profile->events.items[i];
        factors[i] = power_of_ten(decimals_of(unit) - decimals_of(event->name));
        if (event->weight > (UINT64_MAX - sum.weight) / factors[i]) {
            free(factors);
            return;
        }
        sum.weight += event->weight * factors[i];
        sum.samples += event->samples;
        sum.is_hidden &= event->is_hidden;
    }
    for (size_t i = 0; i < profile->timeline.count; i++) {
        sc_moment *moment = &profile->timeline.items[i];
        moment->weight *= factors[profile->stacks.items[moment->stack].event];
    }
    for (size_t i = 0; i < profile->stacks.count; i++) {
        sc_stack *stack = &profile->stacks.items[i];
        uint64_t factor = factors[stack->event];
        stack->weight *= factor;
        stack->squared_weights *= (double)factor * (double)factor;
        stack->event = 0;
    }
    profile->events.items[0] = sum;
    profile->events.count = 1;
    free(factors);
}

void sc_profiles_share_unit(sc_profile *a, sc_profile *b)
{
    const sc_name *of_a = smallest_unit(a);
    const sc_name *of_b = smallest_unit(b);
    if (of_a && of_b && decimals_of(of_a) < decimals_of(of_b))
        convert(a, of_b);
    else if (of_a && of_b && of_a != of_b)
        convert(b, of_a);
}

void sc_profile_unfold(sc_profile *profile)
{
    const sc_name *unit = profile->events.count > 1 ? smallest_unit(profile) : NULL;
    if (unit)
        convert(profile, unit);
    if (profile->events.count != 1 || !sc_profile_is_folded(profile))
        return;
    sc_event *event = &profile->events.items[0];
    uint64_t period = folded_period(profile);
    event->lacks_sample_counts = !period || decimals_of(event->name) > 0;
    event->samples = period ? 0 : event->samples;
    for (size_t i = 0; period && i < profile->stacks.count; i++) {
        sc_stack *stack = &profile->stacks.items[i];
        stack->samples = stack->weight / period + (stack->weight % period != 0);
        event->samples += stack->samples;
        stack->squared_weights = (double)stack->weight * (double)period;
    }
}
