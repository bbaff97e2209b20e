// Decides which samples are delivered, under which event and thread, and what each weighs.
// It belongs to the thread that replays.
#ifndef SC_SAMPLES_REPLAY_SELECTION_H
#define SC_SAMPLES_REPLAY_SELECTION_H

#include "samples/filters/filter.h"
#include "samples/replay/counters.h"
#include "samples/replay/thread_clock.h"
#include "samples/totals.h"

// Who a sample is of, at its time.
typedef struct {
    uint32_t number; // Dense, one for each tid.
    uint32_t pid;
    uint32_t tid;
    const sc_name *name;
    const sc_name *process_name;
} sc_identity;

// What has been worked out for one tid under its present names.
typedef struct {
    const sc_thread *thread;
    const sc_name *name; // As recorded, which the thread's is not on a terminal.
    const sc_name *process_name;
    const sc_thread *shown_as; // Set when its first sample is delivered.

    uint64_t sample_count;
    bool passes;
} sc_thread_state;

typedef struct {
    sc_session *session;
    const sc_recording_info *info;
    sc_map_store *store;
    sc_batch *batch; // Where samples go.
    sc_stream_totals totals;
    uint64_t known_last_ns; // From a first pass, if the time window needs it.

    sc_wait_plan plan;
    sc_thread_clocks clocks;
    bool tests_moments;
    bool *shows_event;
    sc_range times;
    uint32_t highest_cpu;
    SC_ARRAY(sc_thread_state) threads;
    SC_ARRAY(const sc_thread *) aggregates;
    uint64_t earliest_ns;   // Of any wait that has been timed.
    uint64_t latest_ns;     // Of any record that the clocks have seen.
    uint64_t sums_left_out; // Of waits, which have no time that a filter could test.
    sc_counter_history counters;
} sc_selection;

// Fill in the first three fields, and zero the rest, before this. The events must have their names.
SC_MUST_USE sc_error *sc_selection_init(sc_selection *selection);
void sc_selection_deinit(sc_selection *selection);

// `pending` has all but its thread, and may be changed. Its event is the one that it was recorded
// under.
void sc_selection_offer(sc_selection *selection, const sc_identity *who, sc_pending *pending);
void sc_selection_switch(sc_selection *selection, const sc_identity *who, sc_sample context_switch);

// Whether a sample's fate depends only on its thread, its event and the window.
static inline bool sc_selection_treats_alike(const sc_selection *selection)
{
    return selection->plan.is_plain && !selection->tests_moments;
}

static inline bool sc_selection_covers(const sc_selection *selection, uint64_t time_ns)
{
    return time_ns >= selection->times.first && time_ns <= selection->times.last;
}

// Counts a recorded sample, be it delivered or not.
static inline void sc_selection_count(sc_selection *selection, sc_thread_state *state,
                                      uint64_t time_ns, uint32_t cpu)
{
    sc_stream_totals *totals = &selection->totals;
    totals->recorded_samples++;
    totals->first_time_ns = SC_MIN(totals->first_time_ns, time_ns);
    totals->last_time_ns = SC_MAX(totals->last_time_ns, time_ns);
    selection->highest_cpu = SC_MAX(selection->highest_cpu, cpu);
    state->sample_count++;
}

// These take a thread's number, and tell the clocks what another thread's sample or a record says.
void sc_selection_resume(sc_selection *selection, uint32_t thread, uint64_t time_ns);
void sc_selection_wake(sc_selection *selection, uint32_t thread, const sc_pending *waker);
void sc_selection_exit(sc_selection *selection, uint32_t thread, uint64_t time_ns);
void sc_selection_revive(sc_selection *selection, uint32_t thread);

// Call it after the last record.
void sc_selection_finish(sc_selection *selection);

const sc_thread *sc_thread_intern(sc_session *session, sc_thread thread);

#endif
