#include "samples/replay/selection.h"

#include "samples/filters/event_choice.h"

static void deliver_timed(void *context, uint32_t thread, sc_pending *timed, sc_pending *waker);

sc_error *sc_selection_init(sc_selection *selection)
{
    const sc_session *session = selection->session;
    const sc_recording_info *info = selection->info;
    SC_TRY(sc_filter_check_clock(session->filter, info));
    selection->earliest_ns = UINT64_MAX;
    selection->tests_moments = sc_filter_tests_moments(session->filter);
    selection->shows_event = sc_alloc(info->attrs.count, sizeof *selection->shows_event);
    SC_TRY(sc_wait_plan_init(&selection->plan, session, info, selection->shows_event));
    selection->clocks =
        (sc_thread_clocks){&selection->plan, selection->store, deliver_timed, selection};
    sc_event_choice_apply(&session->options->filter.events, info, session->log,
                          selection->shows_event);
    return NULL;
}

void sc_selection_deinit(sc_selection *selection)
{
    sc_thread_clocks_deinit(&selection->clocks);
    sc_wait_plan_deinit(&selection->plan);
    SC_ARRAY_DEINIT(&selection->threads);
    SC_ARRAY_DEINIT(&selection->aggregates);
    sc_counter_history_deinit(&selection->counters);
    free(selection->shows_event);
}

const sc_thread *sc_thread_intern(sc_session *session, sc_thread thread)
{
    thread.name = sc_session_shown_name(session, thread.name);
    return (const void *)sc_intern(session->threads, &thread, sizeof thread)->text;
}

static inline sc_thread_state *state_of(sc_selection *selection, const sc_identity *who)
{
    SC_EXTEND(&selection->threads, who->number + 1);
    sc_thread_state *state = &selection->threads.items[who->number];
    if (SC_UNLIKELY(!state->thread || state->name != who->name || state->thread->pid != who->pid ||
                    state->process_name != who->process_name)) {
        sc_session *session = selection->session;
        sc_thread recorded = {who->pid, who->tid, who->name};
        state->thread = sc_thread_intern(session, recorded);
        state->name = who->name;
        state->process_name = who->process_name;
        state->shown_as = NULL;
        state->passes = sc_filter_passes_thread(session->filter, &recorded, who->process_name);
    }
    return state;
}

// Threads that match one expression all become the first of them, under the expression's text.
static const sc_thread *aggregate(sc_selection *selection, const sc_thread *thread)
{
    sc_session *session = selection->session;
    const char *pattern =
        sc_regex_list_match(&session->aggregate_threads, sc_name_span(thread->name));
    if (!pattern)
        return thread;
    const sc_name *name = sc_name_of_text(session->names, pattern);
    for (size_t i = 0; i < selection->aggregates.count; i++)
        if (selection->aggregates.items[i]->name == name)
            return selection->aggregates.items[i];
    const sc_thread *first = sc_thread_intern(session, (sc_thread){thread->pid, thread->tid, name});
    SC_PUSH(&selection->aggregates, first);
    return first;
}

static inline void deliver(sc_selection *selection, sc_thread_state *state, sc_pending *pending)
{
    sc_sample *sample = &pending->sample;
    if (SC_UNLIKELY(sample->thread != state->thread)) {
        sample->thread = aggregate(selection, sample->thread); // It was held across a renaming.
    } else {
        if (SC_UNLIKELY(!state->shown_as))
            state->shown_as = aggregate(selection, state->thread);
        sample->thread = state->shown_as;
    }
    if (selection->session->rules.samples.counters && !selection->info->recorder->names_frames &&
        !(sample->flags & (SC_SAMPLE_STACKLESS | SC_SAMPLE_WAKER)))
        sc_counter_history_attach(&selection->counters, pending);
    sc_batch_add(selection->batch, pending);
}

static void place_window(sc_selection *selection, uint64_t first_ns)
{
    selection->times = sc_time_window_place(sc_filter_window(selection->session->filter), first_ns,
                                            SC_MAX(selection->known_last_ns, first_ns));
}

// Keeps the part of a timed sample that lies in the window. False if there is none.
static bool clip(const sc_selection *selection, sc_sample *sample)
{
    sc_range times = selection->times;
    uint64_t overhang_ns = sc_filter_window(selection->session->filter)->overhang_ns;
    if (times.last < overhang_ns)
        return false;
    times.last -= overhang_ns;
    return sc_range_clip(times, &sample->time_ns, &sample->weight);
}

static void deliver_timed(void *context, uint32_t thread, sc_pending *timed, sc_pending *waker)
{
    sc_selection *selection = context;
    sc_thread_state *state = &selection->threads.items[thread];
    if (!selection->totals.recorded_samples)
        place_window(selection, selection->latest_ns);
    selection->earliest_ns = SC_MIN(selection->earliest_ns, timed->sample.time_ns);
    if (!clip(selection, &timed->sample))
        return;
    deliver(selection, state, timed);
    if (waker && !(timed->sample.flags & SC_SAMPLE_PREEMPTED)) {
        waker->sample.flags |= SC_SAMPLE_WAKER;
        waker->sample.time_ns = timed->sample.time_ns;
        waker->sample.weight = 0;
        deliver(selection, state, waker);
    }
}

static inline void count(sc_selection *selection, sc_thread_state *state, const sc_sample *sample)
{
    sc_stream_totals *totals = &selection->totals;
    if (SC_UNLIKELY(!totals->recorded_samples)) {
        totals->origin_ns = totals->first_time_ns = sample->time_ns;
        place_window(selection, sample->time_ns);
    }
    sc_selection_count(selection, state, sample->time_ns, sample->cpu);
}

// All conditions but the window.
static inline bool may_pass(const sc_selection *selection, const sc_thread_state *state,
                            const sc_sample *sample)
{
    return state->passes && selection->shows_event[sample->event] &&
           (!selection->tests_moments ||
            sc_filter_passes_moment(selection->session->filter, sample));
}

static inline void offer_moment(sc_selection *selection, sc_thread_state *state,
                                sc_pending *pending)
{
    const sc_sample *sample = &pending->sample;
    if (sc_selection_covers(selection, sample->time_ns) && may_pass(selection, state, sample))
        deliver(selection, state, pending);
}

// The idle task is one for each CPU, and a dying thread may have lost its id.
static bool has_clock(const sc_selection *selection, const sc_identity *who)
{
    return !selection->plan.follows_records || (who->tid && who->tid != UINT32_MAX);
}

static bool wants_wait(const sc_selection *selection, uint32_t thread, const sc_sample *wait)
{
    return selection->plan.mode != SC_OFF_CPU_ON_ONLY &&
           may_pass(selection, &selection->threads.items[thread], wait);
}

// Without switch records, the time since the last sample may hold waits.
static uint64_t weigh_run(const sc_selection *selection, uint32_t event, uint64_t run_ns)
{
    const sc_attr *attr = &selection->info->attrs.items[event];
    bool has_rate = (attr->flags & SC_ATTR_FREQUENCY) && attr->period;
    uint64_t usual_ns = has_rate ? SC_MAX(1000000000 / attr->period, 1) : 1;
    return run_ns && (selection->plan.follows_records || run_ns < usual_ns) ? run_ns : usual_ns;
}

// Even a sample that is filtered out ends the time of the one before it.
static void offer_work(sc_selection *selection, const sc_identity *who, sc_pending *pending,
                       sc_event_use use)
{
    sc_sample *sample = &pending->sample;
    sc_thread_state *state = &selection->threads.items[who->number];
    sc_thread_clock *clock = sc_thread_clock_of(&selection->clocks, who->number, sample->event);
    uint64_t run_ns = has_clock(selection, who)
                          ? sc_thread_clock_tick(&selection->clocks, clock, sample->time_ns)
                          : 0;
    if (use == SC_USE_RUN_TIME)
        sample->weight = weigh_run(selection, sample->event, run_ns);
    else
        clock->run_ns = run_ns; // It is for the CPU event's next sample.
    if (use == SC_USE_GAP) {
        if (may_pass(selection, state, sample))
            sc_thread_clock_hold(&selection->clocks, clock, pending);
    } else if (!selection->plan.hides_work) {
        offer_moment(selection, state, pending);
    }
}

static void offer_wait_start(sc_selection *selection, const sc_identity *who, sc_pending *pending)
{
    const sc_wait_plan *plan = &selection->plan;
    sc_sample *sample = &pending->sample;
    uint32_t first_event = plan->events[sample->event].shown_under;
    for (uint32_t i = 0; has_clock(selection, who) && i < plan->sharing_events; i++) {
        sc_thread_clock *clock = sc_thread_clock_of(&selection->clocks, who->number, i);
        sc_thread_clock_leave(&selection->clocks, clock, sample->time_ns);
        sample->event = first_event + i;
        if (wants_wait(selection, who->number, sample))
            sc_thread_clock_hold(&selection->clocks, clock, pending);
    }
}

static void offer_whole_wait(sc_selection *selection, const sc_identity *who, sc_pending *pending)
{
    sc_sample *sample = &pending->sample;
    sample->event = selection->plan.events[sample->event].shown_under;
    if (!(sample->flags & SC_SAMPLE_UNTIMED)) {
        // Linux perf tells of a wait when it is over, and a trace when it begins.
        if (!selection->info->recorder->is_on_android)
            sample->time_ns -= SC_MIN(sample->weight, sample->time_ns);
        if (wants_wait(selection, who->number, sample))
            deliver_timed(selection, who->number, pending, NULL);
    } else if (selection->tests_moments || selection->session->options->filter.time) {
        selection->sums_left_out +=
            selection->shows_event[sample->event] && selection->plan.mode != SC_OFF_CPU_ON_ONLY;
    } else if (wants_wait(selection, who->number, sample)) {
        deliver(selection, &selection->threads.items[who->number], pending);
    }
}

static SC_NO_INLINE void offer_by_plan(sc_selection *selection, const sc_identity *who,
                                       sc_pending *pending)
{
    sc_sample *sample = &pending->sample;
    const sc_event_plan *event = &selection->plan.events[sample->event];
    sc_thread_state *state = &selection->threads.items[who->number];
    if (event->use == SC_USE_WHOLE_WAIT && sample->time_ns >= SC_FIRST_FALSE_TIME) {
        sample->flags |= SC_SAMPLE_UNTIMED;
        sample->time_ns = selection->totals.first_time_ns;
    }
    count(selection, state, sample);
    sample->flags |= event->is_wait ? SC_SAMPLE_OFF_CPU : 0;
    if (selection->plan.tick_ns && has_clock(selection, who))
        sc_thread_clock_notice(&selection->clocks,
                               sc_thread_clock_of(&selection->clocks, who->number, 0),
                               sample->time_ns, event->ticks);
    if (event->use == SC_USE_WHOLE_WAIT)
        offer_whole_wait(selection, who, pending);
    else if (selection->plan.mode == SC_OFF_CPU_RECORDED)
        offer_moment(selection, state, pending);
    else if (event->use == SC_USE_WAIT_START)
        offer_wait_start(selection, who, pending);
    else if (event->use != SC_USE_WAKER && event->use != SC_USE_NONE)
        offer_work(selection, who, pending, event->use);
}

void sc_selection_offer(sc_selection *selection, const sc_identity *who, sc_pending *pending)
{
    sc_thread_state *state = state_of(selection, who);
    pending->sample.thread = state->thread;
    pending->sample.process_name = state->process_name;
    if (SC_UNLIKELY(!selection->plan.is_plain)) {
        offer_by_plan(selection, who, pending);
        return;
    }
    count(selection, state, &pending->sample);
    offer_moment(selection, state, pending);
}

static void follow_switch(sc_selection *selection, uint32_t thread, const sc_sample *record)
{
    sc_thread_clocks *clocks = &selection->clocks;
    if (record->flags & SC_SAMPLE_SWITCH_IN) {
        sc_selection_resume(selection, thread, record->time_ns);
        return;
    }
    selection->latest_ns = SC_MAX(selection->latest_ns, record->time_ns);
    sc_thread_clock *clock = sc_thread_clock_of(clocks, thread, 0);
    if (!sc_thread_clock_switch_out(clocks, clock, record))
        return;
    sc_pending wait = sc_stackless_wait(*record, selection->plan.wait_event);
    if (wants_wait(selection, thread, &wait.sample))
        sc_thread_clock_hold(clocks, clock, &wait);
}

void sc_selection_switch(sc_selection *selection, const sc_identity *who, sc_sample context_switch)
{
    const sc_thread_state *state = state_of(selection, who);
    context_switch.thread = state->thread;
    context_switch.process_name = state->process_name;
    if (selection->plan.mode != SC_OFF_CPU_RECORDED && has_clock(selection, who))
        follow_switch(selection, who->number, &context_switch);
    if (selection->session->rules.samples.switches)
        sc_batch_add(selection->batch, &(sc_pending){.sample = context_switch, .is_mapped = true});
}

void sc_selection_resume(sc_selection *selection, uint32_t thread, uint64_t time_ns)
{
    selection->latest_ns = SC_MAX(selection->latest_ns, time_ns);
    sc_thread_clock_switch_in(&selection->clocks, sc_thread_clock_of(&selection->clocks, thread, 0),
                              time_ns);
}

void sc_selection_wake(sc_selection *selection, uint32_t thread, const sc_pending *waker)
{
    sc_thread_clock_wake(&selection->clocks, sc_thread_clock_of(&selection->clocks, thread, 0),
                         waker->sample.time_ns,
                         selection->session->rules.samples.wakers ? waker : NULL);
}

void sc_selection_exit(sc_selection *selection, uint32_t thread, uint64_t time_ns)
{
    if (!selection->plan.follows_records)
        return;
    selection->latest_ns = SC_MAX(selection->latest_ns, time_ns);
    sc_thread_clock_exit(&selection->clocks, sc_thread_clock_of(&selection->clocks, thread, 0),
                         time_ns);
}

void sc_selection_revive(sc_selection *selection, uint32_t thread)
{
    if (selection->plan.follows_records)
        sc_thread_clock_of(&selection->clocks, thread, 0)->has_exited = false;
}

void sc_selection_finish(sc_selection *selection)
{
    sc_stream_totals *totals = &selection->totals;
    selection->latest_ns = SC_MAX(selection->latest_ns, totals->last_time_ns);
    sc_thread_clocks_stop(&selection->clocks, selection->latest_ns);
    if (selection->plan.follows_records && selection->earliest_ns != UINT64_MAX) {
        totals->last_time_ns = selection->latest_ns;
        if (!totals->recorded_samples || selection->earliest_ns < totals->first_time_ns)
            totals->first_time_ns = selection->earliest_ns;
    }
    if (selection->clocks.has_inferred)
        sc_log_message(selection->session->log, SC_LOG_NOTE,
                       "%s: the ends of waits are inferred from the clock's samples, so each can "
                       "be off by %g ms",
                       selection->info->path, (double)selection->plan.tick_ns / 1e6);
    if (selection->sums_left_out)
        sc_log_message(selection->session->log, SC_LOG_WARNING,
                       "%s: the waits that `perf record --off-cpu` summed have no time or CPU, so "
                       "the filter leaves them out; record with `scorch record --off-cpu` to time "
                       "each",
                       selection->info->path);
}
