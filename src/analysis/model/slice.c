#include "analysis/model/slice.h"

// As with --time, a wait is cut at the edges and a sum of waits is in no range.
static bool clip(sc_range times, const sc_stack *stack, sc_moment *moment)
{
    if (!(stack->flags & SC_SAMPLE_OFF_CPU))
        return moment->time_ns >= times.first && moment->time_ns <= times.last;
    return !(stack->flags & SC_SAMPLE_UNTIMED) &&
           sc_range_clip(times, &moment->time_ns, &moment->weight);
}

static sc_stack *weigh_in_range(const sc_profile *profile, sc_range times)
{
    sc_stack *stacks = sc_alloc(profile->stacks.count, sizeof *stacks);
    for (size_t i = 0; i < profile->stacks.count; i++) {
        stacks[i] = profile->stacks.items[i];
        stacks[i].weight = stacks[i].samples = 0;
        stacks[i].squared_weights = 0;
    }
    for (size_t i = 0; i < profile->timeline.count; i++) {
        sc_moment moment = profile->timeline.items[i];
        if (!clip(times, &stacks[moment.stack], &moment))
            continue;
        stacks[moment.stack].weight += moment.weight;
        stacks[moment.stack].samples++;
        stacks[moment.stack].squared_weights += (double)moment.weight * (double)moment.weight;
    }
    return stacks;
}

static bool is_wanted(const sc_slice_request *request, const sc_stack *stack)
{
    sc_cpu_state state = stack->flags & SC_SAMPLE_OFF_CPU ? SC_OFF_CPU : SC_ON_CPU;
    return stack->event == request->event && (!request->state || request->state == state) &&
           (!request->times || stack->samples) &&
           (!request->process || request->process->pid == stack->thread->pid) &&
           (!request->thread || request->thread->tid == stack->thread->tid);
}

sc_slice sc_slice_of(const sc_profile *profile, sc_slice_request request)
{
    sc_slice slice = {.in_range = request.times ? weigh_in_range(profile, *request.times) : NULL};
    const sc_stack *stacks = request.times ? slice.in_range : profile->stacks.items;
    for (size_t i = 0; i < profile->stacks.count; i++)
        if (is_wanted(&request, &stacks[i]))
            sc_slice_add(&slice, &stacks[i]);
    return slice;
}

void sc_slice_deinit(sc_slice *slice)
{
    SC_ARRAY_DEINIT(&slice->stacks);
    free(slice->in_range);
}
