#include "analysis/model/part.h"

static void add_inputs(sc_profile *part, const sc_profile *profile, const sc_range *times)
{
    for (size_t i = 0; i < profile->inputs.count; i++) {
        SC_PUSH(&part->inputs, profile->inputs.items[i]);
        sc_stream_totals *totals = &part->inputs.items[i].totals;
        totals->delivered_samples = 0;
        if (times) {
            totals->first_time_ns = SC_MAX(totals->first_time_ns, times->first);
            totals->last_time_ns =
                SC_MAX(totals->first_time_ns, SC_MIN(totals->last_time_ns, times->last));
        }
    }
}

// `places` has, for each of the profile's stacks, its index in the part plus one, or 0.
static void add_references(sc_profile *part, const sc_profile *profile, const uint32_t *places,
                           const sc_range *times)
{
    for (size_t i = 0; i < profile->timeline.count; i++) {
        sc_moment moment = profile->timeline.items[i];
        if (!places[moment.stack])
            continue;
        moment.stack = places[moment.stack] - 1;
        if (!times || sc_moment_clip(&moment, &part->stacks.items[moment.stack], *times))
            SC_PUSH(&part->timeline, moment);
    }
    for (size_t i = 0; !times && i < profile->wakings.count; i++) {
        sc_waking waking = profile->wakings.items[i];
        if (places[waking.wait])
            SC_PUSH(&part->wakings, (sc_waking){places[waking.wait] - 1, waking.waker});
    }
}

sc_profile *sc_part_create(const sc_profile *profile, sc_slice_request request)
{
    sc_profile *part = SC_NEW(sc_profile);
    part->session = profile->session;
    add_inputs(part, profile, request.times);
    sc_slice slice = sc_slice_of(profile, request);
    for (size_t i = 0; i < profile->events.count; i++) {
        SC_PUSH(&part->events, profile->events.items[i]);
        part->events.items[i].samples = i == request.event ? slice.all.samples : 0;
        part->events.items[i].weight = i == request.event ? slice.all.weight : 0;
    }
    const sc_stack *first = slice.in_range ? slice.in_range : profile->stacks.items;
    uint32_t *places = sc_alloc_zeroed(profile->stacks.count, sizeof *places);
    SC_RESERVE(&part->stacks, slice.stacks.count);
    for (size_t i = 0; i < slice.stacks.count; i++) {
        const sc_stack *stack = slice.stacks.items[i];
        SC_PUSH(&part->stacks, *stack);
        places[stack - first] = (uint32_t)i + 1;
        part->inputs.items[stack->input].totals.delivered_samples += stack->samples;
    }
    add_references(part, profile, places, request.times);
    free(places);
    sc_slice_deinit(&slice);
    return part;
}

void sc_part_destroy(sc_profile *part)
{
    if (part)
        part->inputs.count = 0; // Their lists are borrowed.
    sc_profile_destroy(part);
}
