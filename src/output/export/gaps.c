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

// What a thread's next sample means for those before it that are in doubt.
typedef enum {
    IN_DOUBT,     // It joins them. They are left out if nothing follows.
    LEAVES_OUT,   // It ends a short run, and stays itself.
    KEEPS_OTHERS, // It stays, and so do they.
} verdict;

// `length` counts the thread's broken stacks in a row. A context switch has no depth.
static verdict judge(const sc_session *session, unsigned longest, const sc_frame_id *frames,
                     size_t depth, size_t *length)
{
    if (is_whole(session, frames, depth)) {
        *length = 0;
        return LEAVES_OUT;
    }
    *length += depth > 0;
    return *length && *length <= longest ? IN_DOUBT : KEEPS_OTHERS;
}

// Returns how many were left out.
static size_t remove_from_track(const sc_profile *profile, sc_track *track, unsigned longest)
{
    size_t count = track->entries.count;
    size_t length = 0;
    size_t kept = 0;
    size_t end = 0; // Those from `kept` to here are in doubt.
    for (size_t at = 0; at < count; at++) {
        const sc_stack *stack = &profile->stacks.items[sc_track_moment(profile, track, at).stack];
        verdict next = judge(profile->session, longest, stack->frames, stack->depth, &length);
        end = next == LEAVES_OUT ? kept : end;
        track->entries.items[end++] = track->entries.items[at];
        kept = next == IN_DOUBT ? kept : end;
    }
    track->entries.count = kept;
    return count - kept;
}

void sc_gaps_remove_from_tracks(const sc_profile *profile, sc_track_list *tracks, unsigned longest)
{
    uint64_t removed = 0;
    for (size_t i = 0; longest && i < tracks->count; i++)
        removed += remove_from_track(profile, &tracks->items[i], longest);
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

static void release(sc_gap_filter *filter, sc_gap *gap, verdict given)
{
    for (size_t i = 0; i < gap->held.count; i++) {
        if (given == KEEPS_OTHERS || !gap->held.items[i].depth)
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
    verdict next =
        judge(filter->session, filter->longest, sample->frames, sample->depth, &gap->length);
    if (next == IN_DOUBT) {
        hold(gap, *sample);
        return;
    }
    release(filter, gap, next);
    filter->keep(filter->context, sample);
}

void sc_gap_filter_finish(sc_gap_filter *filter)
{
    for (size_t i = 0; i < filter->gaps.count; i++)
        release(filter, &filter->gaps.items[i], LEAVES_OUT);
    tell(filter->session, filter->removed);
    SC_ARRAY_DEINIT(&filter->gaps);
    sc_map_deinit(&filter->gap_of_thread);
}
