#include "analysis/model/slice.h"

#include "symbols/code_kind.h"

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
        if (!sc_moment_clip(&moment, &stacks[moment.stack], times))
            continue;
        stacks[moment.stack].weight += moment.weight;
        stacks[moment.stack].samples++;
        stacks[moment.stack].squared_weights += (double)moment.weight * (double)moment.weight;
    }
    return stacks;
}

static bool is_wanted(const sc_profile *profile, const sc_slice_request *request,
                      const sc_stack *stack)
{
    return stack->event == request->event && sc_stack_is_in_state(stack, request->state) &&
           (!request->times || stack->samples) &&
           (!request->process || request->process->pid == stack->thread->pid) &&
           (!request->thread || request->thread->tid == stack->thread->tid) &&
           (!request->thread_name ||
            strcmp(request->thread_name, stack->thread->name->text) == 0) &&
           (!request->library ||
            sc_span_is(sc_library_of(sc_stack_frame(profile, stack, 0)->binary), request->library));
}

sc_slice sc_slice_of(const sc_profile *profile, sc_slice_request request)
{
    sc_slice slice = {.in_range = request.times ? weigh_in_range(profile, *request.times) : NULL};
    const sc_stack *stacks = request.times ? slice.in_range : profile->stacks.items;
    for (size_t i = 0; i < profile->stacks.count; i++)
        if (is_wanted(profile, &request, &stacks[i]))
            sc_slice_add(&slice, &stacks[i]);
    return slice;
}

void sc_slice_deinit(sc_slice *slice)
{
    SC_ARRAY_DEINIT(&slice->stacks);
    free(slice->in_range);
}
