#include "output/export/gaps.h"

#include <inttypes.h>

#include "analysis/model/cut_off.h"

static bool is_whole(const sc_session *session, const sc_frame_id *frames, size_t depth)
{
    for (size_t level = depth; level--;)
        if (sc_is_thread_entry(sc_name_span(sc_frame_at(session->frames, frames[level])->name)))
            return true;
    return false;
}

static void tell(const sc_session *session, uint64_t removed)
{
    if (removed)
        sc_log_message(session->log, SC_LOG_NOTE,
                       "--remove-gaps left out %" PRIu64 " samples with broken stacks", removed);
}

static size_t gap_at(const sc_profile *profile, const sc_track *track, size_t first)
{
    size_t end = first;
    for (; end < track->entries.count; end++) {
        const sc_stack *stack = &profile->stacks.items[sc_track_moment(profile, track, end).stack];
        if (is_whole(profile->session, stack->frames, stack->depth))
            break;
    }
    return end - first;
}

void sc_gaps_remove_from_tracks(const sc_profile *profile, sc_track_list *tracks, unsigned longest)
{
    uint64_t removed = 0;
    for (size_t i = 0; longest && i < tracks->count; i++) {
        sc_u32_list *entries = &tracks->items[i].entries;
        size_t kept = 0;
        for (size_t at = 0; at < entries->count;) {
            size_t gap = gap_at(profile, &tracks->items[i], at);
            size_t end = SC_MIN(at + gap + 1, entries->count);
            for (at += gap <= longest ? gap : 0; at < end; at++)
                entries->items[kept++] = entries->items[at];
        }
        removed += entries->count - kept;
        entries->count = kept;
    }
    tell(profile->session, removed);
}

static void hold(sc_gap *gap, sc_sample sample)
{
    if (sample.depth)
        sample.frames =
            sc_arena_copy(&gap->copies, sample.frames, sample.depth * sizeof *sample.frames);
    if (sample.unwind_failure)
        sample.unwind_failure =
            sc_arena_copy(&gap->copies, sample.unwind_failure, sizeof *sample.unwind_failure);
    SC_PUSH(&gap->held, sample);
}

static void release(sc_gap_filter *filter, sc_gap *gap)
{
    for (size_t i = 0; i < gap->held.count; i++) {
        if (gap->length > filter->longest || !gap->held.items[i].depth)
            filter->keep(filter->context, &gap->held.items[i]);
        else
            filter->removed++;
    }
    SC_ARRAY_DEINIT(&gap->held);
    sc_arena_deinit(&gap->copies);
}

void sc_gap_filter_add(sc_gap_filter *filter, const sc_sample *sample)
{
    if (!filter->longest) {
        filter->keep(filter->context, sample);
        return;
    }
    uint32_t number =
        sc_map_number(&filter->gap_of_thread, sc_map_key(sample->thread->pid, sample->thread->tid));
    SC_EXTEND(&filter->gaps, number + 1);
    sc_gap *gap = &filter->gaps.items[number];
    bool ends_gap = is_whole(filter->session, sample->frames, sample->depth);
    gap->length += sample->depth && !ends_gap;
    if (!ends_gap && gap->length && gap->length <= filter->longest) {
        hold(gap, *sample);
        return;
    }
    release(filter, gap);
    gap->length = ends_gap ? 0 : gap->length;
    filter->keep(filter->context, sample);
}

void sc_gap_filter_finish(sc_gap_filter *filter)
{
    for (size_t i = 0; i < filter->gaps.count; i++)
        release(filter, &filter->gaps.items[i]);
    tell(filter->session, filter->removed);
    SC_ARRAY_DEINIT(&filter->gaps);
    sc_map_deinit(&filter->gap_of_thread);
}
