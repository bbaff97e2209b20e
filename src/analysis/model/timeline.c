#include "analysis/model/timeline.h"

bool sc_timeline_span(const sc_profile *profile, sc_range *out)
{
    const sc_input *input = &profile->inputs.items[0];
    if (profile->inputs.count > 1 || input->info.recorder->sums_samples)
        return false;
    sc_range span = {UINT64_MAX, 0};
    for (size_t i = 0; i < profile->timeline.count; i++) {
        sc_moment moment = profile->timeline.items[i];
        uint64_t end = moment.time_ns;
        if (input->info.traces_off_cpu) {
            uint32_t flags = profile->stacks.items[moment.stack].flags;
            if (flags & SC_SAMPLE_UNTIMED)
                continue;
            if (flags & SC_SAMPLE_OFF_CPU && moment.weight)
                end += SC_MIN(moment.weight - 1, UINT64_MAX - end);
        }
        span = (sc_range){SC_MIN(span.first, moment.time_ns), SC_MAX(span.last, end)};
    }
    *out = span;
    return span.first < span.last && span.last < UINT64_MAX;
}

// The last bucket may be shorter.
static uint64_t step_of(sc_range span, size_t count)
{
    return (span.last - span.first) / count + 1;
}

sc_range sc_timeline_range(const sc_timeline *timeline, size_t one, size_t other)
{
    sc_range span = timeline->span;
    uint64_t step = step_of(span, timeline->weights.count);
    uint64_t length = span.last - span.first;
    uint64_t last_start = SC_MIN(SC_MAX(one, other) * step, length);
    return (sc_range){span.first + SC_MIN(SC_MIN(one, other) * step, length),
                      span.first + last_start + SC_MIN(step - 1, length - last_start)};
}

sc_timeline sc_timeline_of(const sc_profile *profile, uint32_t event, sc_cpu_state state,
                           sc_range span, size_t count)
{
    sc_timeline timeline = {span};
    count = (size_t)SC_MIN(count, span.last - span.first + 1);
    SC_EXTEND(&timeline.weights, count);
    uint64_t step = count ? step_of(span, count) : 0;
    for (size_t i = 0; count && i < profile->timeline.count; i++) {
        sc_moment moment = profile->timeline.items[i];
        const sc_stack *stack = &profile->stacks.items[moment.stack];
        if (stack->event != event || !sc_stack_is_in_state(stack, state) ||
            !sc_moment_clip(&moment, stack, span))
            continue;
        uint64_t offset = moment.time_ns - span.first;
        uint64_t room = stack->flags & SC_SAMPLE_OFF_CPU ? step - offset % step : moment.weight;
        for (uint64_t at = offset / step; moment.weight && at < count; at++, room = step) {
            uint64_t taken = SC_MIN(room, moment.weight);
            timeline.weights.items[at] += taken;
            moment.weight -= taken;
        }
    }
    for (size_t i = 0; i < count; i++)
        timeline.heaviest = SC_MAX(timeline.heaviest, timeline.weights.items[i]);
    return timeline;
}
