#include "samples/replay/selection.h"

#include "samples/filters/event_choice.h"

enum { MOST_EVENTS_SHARING_WAITS = 32 }; // Each wait is copied for each.

static sc_error *choose_mode(sc_selection *selection)
{
    const sc_recording_info *info = selection->info;
    selection->mode = selection->session->rules.samples.off_cpu;
    if (!info->traces_off_cpu || info->attrs.count < 2) {
        selection->mode = SC_OFF_CPU_RECORDED;
        if (selection->session->options->off_cpu != SC_OFF_CPU_DEFAULT)
            return sc_error_create(SC_ERROR_UNSUPPORTED,
                                   "it has no off-CPU samples; leave out --trace-offcpu, or record "
                                   "with `simpleperf record --trace-offcpu`");
    }
    // The recorder added the off-CPU event after the user's.
    size_t last = info->attrs.count - 1;
    if (selection->mode == SC_OFF_CPU_GAPS && last < MOST_EVENTS_SHARING_WAITS &&
        strcmp(info->attrs.items[last].name, "sched:sched_switch") == 0)
        selection->shared_event = (uint32_t)last;
    // Old recordings count cycles on the processor, and those cannot be added to a time off it.
    selection->weighs_gaps =
        selection->mode == SC_OFF_CPU_GAPS ||
        (selection->mode != SC_OFF_CPU_RECORDED && !info->attrs.items[0].is_clock);
    return NULL;
}

static bool mode_shows_event(const sc_selection *selection, size_t event)
{
    sc_off_cpu_mode mode = selection->mode;
    if (selection->shared_event)
        return event != selection->shared_event;
    if (mode == SC_OFF_CPU_BOTH || mode == SC_OFF_CPU_RECORDED)
        return true;
    return (event > 0) == (mode == SC_OFF_CPU_OFF_ONLY);
}

sc_error *sc_selection_init(sc_selection *selection)
{
    const sc_session *session = selection->session;
    const sc_recording_info *info = selection->info;
    SC_TRY(sc_filter_check_clock(session->filter, info));
    SC_TRY(choose_mode(selection));
    selection->tests_moments = sc_filter_tests_moments(session->filter);
    selection->shows_event = sc_alloc(info->attrs.count, sizeof *selection->shows_event);
    for (size_t i = 0; i < info->attrs.count; i++)
        selection->shows_event[i] = mode_shows_event(selection, i);
    sc_event_choice_apply(&session->options->filter.events, info, session->log,
                          selection->shows_event);
    return NULL;
}

void sc_selection_deinit(sc_selection *selection)
{
    for (size_t i = 0; i < selection->waiting.count; i++)
        sc_held_destroy(selection->store, selection->waiting.items[i]);
    SC_ARRAY_DEINIT(&selection->waiting);
    sc_map_deinit(&selection->number_of_waiter);
    SC_ARRAY_DEINIT(&selection->threads);
    SC_ARRAY_DEINIT(&selection->aggregates);
    sc_counter_history_deinit(&selection->counters);
    free(selection->shows_event);
}

const sc_thread *sc_thread_intern(sc_session *session, sc_thread thread)
{
    return (const void *)sc_intern(session->threads, &thread, sizeof thread)->text;
}

static inline sc_thread_state *state_of(sc_selection *selection, const sc_identity *who)
{
    SC_EXTEND(&selection->threads, who->number + 1);
    sc_thread_state *state = &selection->threads.items[who->number];
    if (SC_UNLIKELY(!state->thread || state->thread->name != who->name ||
                    state->thread->pid != who->pid || state->process_name != who->process_name)) {
        sc_session *session = selection->session;
        state->thread = sc_thread_intern(session, (sc_thread){who->pid, who->tid, who->name});
        state->process_name = who->process_name;
        state->shown_as = NULL;
        state->passes = sc_filter_passes_thread(session->filter, state->thread, who->process_name);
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
    if (selection->session->rules.samples.counters && !selection->info->recorder->names_frames)
        sc_counter_history_attach(&selection->counters, pending);
    sc_batch_add(selection->batch, pending);
}

// Delivers the thread's waiting sample, if there is one, and returns the place for the next.
static sc_held **end_wait(sc_selection *selection, uint32_t thread, uint32_t event,
                          uint64_t time_ns)
{
    uint32_t number = sc_map_number(&selection->number_of_waiter,
                                    sc_map_key(thread, selection->shared_event ? event : 0));
    SC_EXTEND(&selection->waiting, number + 1);
    sc_held **place = &selection->waiting.items[number];
    if (*place) {
        sc_pending *pending = sc_held_resume(selection->store, *place);
        uint64_t start_ns = pending->sample.time_ns;
        pending->sample.weight = time_ns > start_ns ? time_ns - start_ns : 1;
        deliver(selection, &selection->threads.items[thread], pending);
        sc_held_destroy(selection->store, *place);
        *place = NULL;
    }
    return place;
}

static inline void count(sc_selection *selection, sc_thread_state *state, const sc_sample *sample)
{
    sc_stream_totals *totals = &selection->totals;
    if (SC_UNLIKELY(totals->recorded_samples++ == 0)) {
        totals->first_time_ns = sample->time_ns;
        selection->times =
            sc_time_window_place(sc_filter_window(selection->session->filter), sample->time_ns,
                                 SC_MAX(selection->known_last_ns, sample->time_ns));
    }
    totals->first_time_ns = SC_MIN(totals->first_time_ns, sample->time_ns);
    totals->last_time_ns = SC_MAX(totals->last_time_ns, sample->time_ns);
    selection->highest_cpu = SC_MAX(selection->highest_cpu, sample->cpu);
    state->sample_count++;
}

static inline bool passes(const sc_selection *selection, const sc_thread_state *state,
                          const sc_sample *sample)
{
    return state->passes && selection->shows_event[sample->event] &&
           sample->time_ns >= selection->times.first && sample->time_ns <= selection->times.last &&
           (!selection->tests_moments ||
            sc_filter_passes_moment(selection->session->filter, sample));
}

// For a sample of a recording in which waits are weighed.
static void offer_timed(sc_selection *selection, uint32_t thread, sc_pending pending)
{
    sc_thread_state *state = &selection->threads.items[thread];
    // Even a sample that is filtered out ends the time of the one before it.
    sc_held **place = end_wait(selection, thread, pending.sample.event, pending.sample.time_ns);
    if (!passes(selection, state, &pending.sample))
        return;
    if (selection->weighs_gaps || (pending.sample.flags & SC_SAMPLE_OFF_CPU))
        *place = sc_held_create(selection->store, &pending);
    else
        deliver(selection, state, &pending);
}

void sc_selection_offer(sc_selection *selection, const sc_identity *who, sc_pending *pending)
{
    sc_thread_state *state = state_of(selection, who);
    sc_sample *sample = &pending->sample;
    sample->thread = state->thread;
    sample->process_name = state->process_name;
    count(selection, state, sample);
    uint32_t shared = selection->shared_event;
    bool is_off_cpu =
        selection->info->traces_off_cpu && (shared ? sample->event == shared : sample->event > 0);
    sample->flags |= is_off_cpu ? SC_SAMPLE_OFF_CPU : 0;
    if (SC_LIKELY(selection->mode == SC_OFF_CPU_RECORDED)) {
        if (passes(selection, state, sample))
            deliver(selection, state, pending);
    } else if (is_off_cpu &&
               (selection->mode == SC_OFF_CPU_MIXED || selection->mode == SC_OFF_CPU_GAPS)) {
        for (sample->event = 0; sample->event < SC_MAX(shared, 1); sample->event++)
            offer_timed(selection, who->number, *pending);
    } else {
        offer_timed(selection, who->number, *pending);
    }
}

void sc_selection_switch(sc_selection *selection, const sc_identity *who, sc_sample context_switch)
{
    sc_thread_state *state = state_of(selection, who);
    if ((context_switch.flags & SC_SAMPLE_SWITCH_IN) && !selection->weighs_gaps)
        end_wait(selection, who->number, 0, context_switch.time_ns);
    if (selection->session->rules.samples.switches) {
        context_switch.thread = state->thread;
        context_switch.process_name = state->process_name;
        sc_batch_add(selection->batch, &(sc_pending){.sample = context_switch, .is_mapped = true});
    }
}
