#include "analysis/events.h"

#include <inttypes.h>

#include "base/map.h"
#include "recording/format.h"
#include "samples/filters/event_choice.h"

static void absorb(sc_event *into, sc_event *part)
{
    into->samples += part->samples;
    into->weight += part->weight;
    part->samples = part->weight = 0;
    part->is_hidden = true;
}

// An event whose name was lost still has its kind of core in the high half of its config.
static bool name_for_all_cores(const sc_event *event, sc_buffer *out)
{
    if (sc_event_hybrid_name(event->name->text, out))
        return true;
    sc_buffer_add(out, sc_name_span(event->name));
    return (event->type == SC_TYPE_HARDWARE || event->type == SC_TYPE_CACHE) &&
           event->config >> 32 && !strchr(event->name->text, '/');
}

void sc_events_merge_hybrid(sc_profile *profile)
{
    uint32_t *merged_into = sc_alloc(profile->events.count, sizeof *merged_into);
    sc_map first_of_name = {0};
    sc_buffer plain = {0};
    bool has_merged = false;
    for (uint32_t i = 0; i < profile->events.count; i++) {
        sc_event *event = &profile->events.items[i];
        merged_into[i] = i;
        plain.count = 0;
        if (event->is_hidden || !name_for_all_cores(event, &plain))
            continue;
        const sc_name *name = sc_name_of(profile->session->names, sc_buffer_span(&plain));
        merged_into[i] = *sc_map_get(&first_of_name, name->index, i);
        // Only damaged periods can be too large to add, and those stay apart.
        if (event->weight > UINT64_MAX - profile->events.items[merged_into[i]].weight)
            merged_into[i] = i;
        if (merged_into[i] != i) {
            profile->events.items[merged_into[i]].name = name;
            absorb(&profile->events.items[merged_into[i]], event);
            has_merged = true;
        }
    }
    for (size_t i = 0; has_merged && i < profile->stacks.count; i++)
        profile->stacks.items[i].event = merged_into[profile->stacks.items[i].event];
    sc_buffer_deinit(&plain);
    sc_map_deinit(&first_of_name);
    free(merged_into);
}

static bool is_better_default(const sc_event *event, const sc_event *other)
{
    if (event->is_hidden != other->is_hidden)
        return other->is_hidden;
    if (event->rank != other->rank && event->samples && other->samples)
        return event->rank > other->rank;
    return event->samples > other->samples;
}

uint32_t sc_events_default(const sc_profile *profile)
{
    const sc_event *events = profile->events.items;
    uint32_t best = 0;
    for (uint32_t i = 1; i < profile->events.count; i++)
        best = is_better_default(&events[i], &events[best]) ? i : best;
    if (!profile->stacks.count || profile->inputs.items[0].info.recorder->events.default_is_busiest)
        return best;
    uint32_t first = profile->stacks.items[0].event;
    return events[first].rank < events[best].rank ? best : first;
}

uint32_t sc_events_choose(sc_profile *profile)
{
    sc_events_merge_hybrid(profile);
    uint32_t chosen = sc_events_default(profile);
    sc_buffer others = {0};
    for (size_t i = 0; i < profile->events.count; i++) {
        const sc_event *event = &profile->events.items[i];
        if (i != chosen && event->samples && !event->is_hidden)
            sc_buffer_printf(&others, "%s%s (%" PRIu64 " samples)", others.count ? ", " : "",
                             event->name->text, event->samples);
    }
    if (others.count)
        sc_log_message(profile->session->log, SC_LOG_WARNING,
                       "%s: showing %s and leaving out %s; choose with --event NAME",
                       sc_profile_subject(profile), profile->events.items[chosen].name->text,
                       sc_buffer_text(&others));
    sc_buffer_deinit(&others);
    return chosen;
}
