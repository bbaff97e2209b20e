#include "output/export/tracks.h"

#include "base/keys.h"
#include "base/workers.h"

static sc_moment moment_at(const sc_profile *profile, uint32_t entry)
{
    if (profile->timeline.count)
        return profile->timeline.items[entry];
    return (sc_moment){.weight = profile->stacks.items[entry].weight, .stack = entry};
}

sc_moment sc_track_moment(const sc_profile *profile, const sc_track *track, size_t position)
{
    return moment_at(profile, track->entries.items[position]);
}

static int compare_times(const void *left, const void *right, void *context)
{
    const sc_moment *timeline = context;
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    int order = SC_COMPARE(timeline[a].time_ns, timeline[b].time_ns);
    return order ? order : SC_COMPARE(a, b);
}

typedef struct {
    sc_moment *timeline;
    sc_track *tracks;
} sorting;

static void sort_track(void *context, size_t index, unsigned thread SC_UNUSED)
{
    sc_moment *timeline = ((sorting *)context)->timeline;
    const sc_u32_list *entries = &((sorting *)context)->tracks[index].entries;
    size_t sorted = 1;
    while (sorted < entries->count &&
           timeline[entries->items[sorted - 1]].time_ns <= timeline[entries->items[sorted]].time_ns)
        sorted++;
    if (sorted < entries->count)
        sc_sort_with(entries->items, entries->count, sizeof(uint32_t), compare_times, timeline);
}

sc_track_list sc_tracks_of(const sc_profile *profile, bool events_apart)
{
    sc_track_list tracks = {0};
    sc_keys numbers = {0};
    uint32_t *number_of_stack = sc_alloc_zeroed(profile->stacks.count, sizeof *number_of_stack);
    size_t count = profile->timeline.count ? profile->timeline.count : profile->stacks.count;
    for (uint32_t entry = 0; entry < count; entry++) {
        sc_moment moment = moment_at(profile, entry);
        const sc_stack *stack = &profile->stacks.items[moment.stack];
        uint32_t *number_plus_one = &number_of_stack[moment.stack];
        if (!*number_plus_one) {
            uint32_t key[] = {stack->input, stack->thread->pid, stack->thread->tid,
                              events_apart ? stack->event : 0};
            *number_plus_one = sc_keys_number(&numbers, key, sizeof key) + 1;
            SC_EXTEND(&tracks, *number_plus_one);
        }
        sc_track *track = &tracks.items[*number_plus_one - 1];
        track->latest = stack;
        track->weight += moment.weight;
        SC_PUSH(&track->entries, entry);
    }
    free(number_of_stack);
    sc_keys_deinit(&numbers);
    if (profile->timeline.count)
        sc_parallel_for(profile->session->jobs, tracks.count, sort_track,
                        &(sorting){profile->timeline.items, tracks.items});
    return tracks;
}

void sc_tracks_deinit(sc_track_list *tracks)
{
    for (size_t i = 0; i < tracks->count; i++)
        SC_ARRAY_DEINIT(&tracks->items[i].entries);
    SC_ARRAY_DEINIT(tracks);
}
