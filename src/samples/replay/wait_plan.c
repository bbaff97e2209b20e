#include "samples/replay/wait_plan.h"

#include "recording/format.h"
#include "samples/filters/event_choice.h"

enum { MOST_EVENTS_SHARING_WAITS = 32, SECOND_NS = 1000000000 };

#define NO_EVENT UINT32_MAX

typedef struct {
    sc_wait_plan *plan;
    const sc_session *session;
    const sc_recording_info *info;
    const sc_attr *attrs;
    uint32_t count;
    bool *shown;
} planner;

static bool is_asked_for(const planner *self)
{
    return self->session->options->off_cpu != SC_OFF_CPU_DEFAULT;
}

static bool shows_work(sc_off_cpu_mode mode)
{
    return mode != SC_OFF_CPU_OFF_ONLY;
}

static bool shows_waits_apart(sc_off_cpu_mode mode)
{
    return mode == SC_OFF_CPU_BOTH || mode == SC_OFF_CPU_OFF_ONLY;
}

// Of several, the first that has stacks, and a tracepoint before a software event.
static uint32_t find_role(const planner *self, sc_event_role role)
{
    uint32_t best = NO_EVENT;
    unsigned best_merit = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const sc_attr *attr = &self->attrs[i];
        bool has_stacks = attr->sample_type & (SC_FIELD_CALLCHAIN | SC_FIELD_STACK_USER);
        unsigned merit = 1 + 2U * has_stacks + (attr->type == SC_TYPE_TRACEPOINT);
        if (merit > best_merit && sc_event_role_of(attr) == role) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static void plan_as_recorded(planner *self)
{
    sc_wait_plan *plan = self->plan;
    for (uint32_t i = 0; i < self->count; i++) {
        sc_event_role role = sc_event_role_of(&self->attrs[i]);
        bool is_measured = role == SC_ROLE_MEASURED_WAIT;
        bool is_ranked = !self->info->traces_off_cpu && !self->info->recorder->symbols.are_stored;
        plan->events[i] = (sc_event_plan){
            .use = is_measured ? SC_USE_WHOLE_WAIT : SC_USE_PERIOD,
            .shown_under = i,
            .is_wait = is_measured || (self->info->traces_off_cpu && i > 0 && role != SC_ROLE_WAKE),
            .is_time = is_measured || self->attrs[i].is_clock,
            .rank = role != SC_ROLE_WORK && is_ranked ? SC_RANK_LAST : SC_RANK_USUAL,
            .layout = sc_scheduler_layout_of(&self->attrs[i]),
        };
        plan->is_plain &= !plan->events[i].is_wait;
        self->shown[i] = true;
    }
}

// Without the samples that a filter drops, those that are left could not be weighed later.
static bool drops_moments(const sc_options *options)
{
    const sc_filter_options *filter = &options->filter;
    return filter->time || filter->filter_file || filter->cpus.count || filter->events.count ||
           filter->include_thread_names.count || filter->exclude_thread_names.count ||
           options->focus.count || options->ignore.count || options->steps.count ||
           options->remove_methods.count || options->aggregate_threads.count;
}

// simpleperf adds its switch event after the user's.
static void plan_simpleperf(planner *self, sc_off_cpu_mode mode)
{
    sc_wait_plan *plan = self->plan;
    uint32_t last = self->count - 1;
    bool shares = mode == SC_OFF_CPU_GAPS && last < MOST_EVENTS_SHARING_WAITS &&
                  strcmp(self->attrs[last].name, "sched:sched_switch") == 0;
    plan->mode = mode;
    plan->sharing_events = shares ? last : 1;
    // Old recordings count cycles on the processor, and those cannot be added to a time off it.
    plan->weighs_gaps = mode == SC_OFF_CPU_GAPS || !self->attrs[0].is_clock;
    for (uint32_t i = 0; i < self->count; i++) {
        sc_event_plan *event = &plan->events[i];
        event->is_time = true;
        event->is_wait = shares ? i == last : event->is_wait;
        if (event->is_wait) {
            event->use = SC_USE_WAIT_START;
            event->shown_under = shows_waits_apart(mode) ? i : 0;
            self->shown[i] = shows_waits_apart(mode);
        } else if (i > 0 && !shares) {
            event->use = SC_USE_WAKER;
            self->shown[i] = false;
        } else {
            event->use = plan->weighs_gaps ? SC_USE_GAP : SC_USE_PERIOD;
            self->shown[i] = shows_work(mode);
        }
    }
}

static bool has_switch_records(const planner *self)
{
    for (uint32_t i = 0; i < self->count; i++)
        if (self->attrs[i].flags & SC_ATTR_CONTEXT_SWITCH)
            return true;
    return false;
}

// Whether its samples come as time on the CPU passes.
static bool can_weigh_run_time(const planner *self, const sc_attr *attr)
{
    bool is_of_processor = attr->type == SC_TYPE_HARDWARE || attr->type == SC_TYPE_RAW ||
                           attr->type > SC_TYPE_BREAKPOINT;
    return is_of_processor && !attr->is_added_counter && !self->info->recorder->names_frames &&
           (self->plan->follows_records || (attr->flags & SC_ATTR_FREQUENCY));
}

// The event that stands for time on the CPU.
static uint32_t find_cpu_event(const planner *self)
{
    for (uint32_t i = 0; i < self->count; i++)
        if (self->attrs[i].is_clock)
            return i;
    for (uint32_t i = 0; i < self->count; i++)
        if (can_weigh_run_time(self, &self->attrs[i]))
            return i;
    return NO_EVENT;
}

static bool is_same_on_other_cores(const sc_attr *a, const sc_attr *b)
{
    sc_buffer first = {0};
    sc_buffer second = {0};
    bool is_same = sc_event_hybrid_name(a->name, &first) &&
                   sc_event_hybrid_name(b->name, &second) &&
                   strcmp(sc_buffer_text(&first), sc_buffer_text(&second)) == 0;
    sc_buffer_deinit(&first);
    sc_buffer_deinit(&second);
    return is_same;
}

// `source` gives the stacks of waits. Either event may be missing, but not both.
static void plan_perf(planner *self, sc_off_cpu_mode mode, uint32_t cpu, uint32_t source)
{
    sc_wait_plan *plan = self->plan;
    bool is_apart = cpu == NO_EVENT || (source != NO_EVENT && shows_waits_apart(mode));
    plan->mode = mode;
    plan->hides_work = !shows_work(mode);
    plan->wait_event = is_apart ? source : cpu;
    for (uint32_t i = 0; i < self->count; i++) {
        sc_event_plan *event = &plan->events[i];
        sc_event_role role = sc_event_role_of(&self->attrs[i]);
        self->shown[i] = role == SC_ROLE_WORK && shows_work(mode);
        event->is_wait = i == source;
        event->shown_under = plan->wait_event;
        if (i == source)
            event->use = role == SC_ROLE_SWITCH ? SC_USE_WAIT_START : SC_USE_WHOLE_WAIT;
        else if (role != SC_ROLE_WORK)
            event->use = role == SC_ROLE_WAKE ? SC_USE_WAKER : SC_USE_NONE;
        else if (cpu != NO_EVENT && !self->attrs[cpu].is_clock &&
                 (i == cpu || is_same_on_other_cores(&self->attrs[i], &self->attrs[cpu])))
            event->use = SC_USE_RUN_TIME;
        event->is_time |= i == source || event->use == SC_USE_RUN_TIME;
    }
    self->shown[plan->wait_event] |= mode != SC_OFF_CPU_ON_ONLY;
    plan->events[cpu != NO_EVENT ? cpu : source].rank = SC_RANK_FIRST;
}

// Whoever names an event that timing the waits would hide wants to see it as recorded.
static bool names_scheduling_event(const planner *self)
{
    const sc_text_list *wanted = &self->session->options->filter.events;
    if (!wanted->count)
        return false;
    bool *chosen = sc_alloc(self->count, sizeof *chosen);
    memcpy(chosen, self->shown, self->count * sizeof *chosen);
    sc_event_choice_apply(wanted, self->info, NULL, chosen);
    bool found = false;
    for (uint32_t i = 0; i < self->count; i++)
        found |= chosen[i] && sc_event_role_of(&self->attrs[i]) != SC_ROLE_WORK;
    free(chosen);
    return found;
}

static sc_error *refuse_mode(const planner *self, bool has_switch_event)
{
    if (self->info->recorder->is_on_android)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "it has no off-CPU samples; leave out --trace-offcpu, or record "
                               "with `simpleperf record --trace-offcpu`");
    return sc_error_create(SC_ERROR_UNSUPPORTED,
                           "%s; leave out --trace-offcpu, or record with `scorch record --off-cpu`",
                           has_switch_event ? "it was recorded without --switch-events, so nothing "
                                              "tells how long its waits were"
                                            : "it has no off-CPU samples");
}

static bool records_every_return(const planner *self, uint32_t switches)
{
    return !self->info->recorder->is_on_android &&
           (has_switch_records(self) ||
            (switches != NO_EVENT &&
             sc_event_sees_every_switch(self->info, &self->attrs[switches])));
}

// Beside the wakers' event, simpleperf gives no switch records. Returns the period of the clock
// that stands in for them, or 0 if this is not such a recording.
static uint64_t find_tick(const planner *self, uint32_t switches)
{
    uint32_t cpu = find_cpu_event(self);
    if (!self->info->recorder->is_on_android || self->info->traces_off_cpu || cpu == NO_EVENT ||
        switches == NO_EVENT || find_role(self, SC_ROLE_WAKE) == NO_EVENT ||
        !sc_event_names_each_successor(&self->attrs[switches]))
        return 0;
    const sc_attr *clock = &self->attrs[cpu];
    // The time that a clock leaves out would pass for waiting.
    if (!clock->is_clock || !clock->period ||
        clock->flags & (SC_ATTR_EXCLUDE_USER | SC_ATTR_EXCLUDE_KERNEL))
        return 0;
    return clock->flags & SC_ATTR_FREQUENCY ? SECOND_NS / clock->period
                                            : SC_MIN(clock->period, SECOND_NS);
}

static sc_error *plan_by_roles(planner *self, sc_off_cpu_mode mode)
{
    sc_wait_plan *plan = self->plan;
    uint32_t switches = find_role(self, SC_ROLE_SWITCH);
    uint32_t measured = find_role(self, SC_ROLE_MEASURED_WAIT);
    uint64_t tick_ns = find_tick(self, switches);
    bool has_lengths = tick_ns || records_every_return(self, switches);
    plan->follows_records = has_lengths && (switches != NO_EVENT || measured == NO_EVENT);
    uint32_t source = plan->follows_records ? switches : measured;
    uint32_t cpu = find_cpu_event(self);
    bool has_waits = source != NO_EVENT || (plan->follows_records && cpu != NO_EVENT);
    plan->has_modes = has_waits;
    if (!has_waits && is_asked_for(self))
        return refuse_mode(self, switches != NO_EVENT);
    bool is_wanted = self->info->traces_off_cpu || self->session->rules.samples.times_switches;
    if (is_asked_for(self) || (has_waits && is_wanted && !names_scheduling_event(self)))
        plan_perf(self, is_asked_for(self) ? mode : SC_OFF_CPU_MIXED, cpu, source);
    else
        plan->follows_records = false;
    if (plan->mode == SC_OFF_CPU_RECORDED && has_lengths && switches != NO_EVENT &&
        !self->session->options->filter.events.count)
        sc_log_message(self->session->log, SC_LOG_NOTE,
                       "%s: context switches are counted; to time the waits, add --trace-offcpu "
                       "mixed-on-off-cpu or off-cpu",
                       self->info->path);
    plan->follows_fields = plan->follows_records && !has_switch_records(self);
    if (tick_ns) {
        plan->tick_ns = plan->follows_records ? tick_ns : 0;
        plan->events[cpu].ticks = true;
        plan->events[cpu].rank = SC_RANK_FIRST;
    }
    return NULL;
}

sc_error *sc_wait_plan_init(sc_wait_plan *plan, const sc_session *session,
                            const sc_recording_info *info, bool *shown)
{
    planner self = {plan, session, info, info->attrs.items, (uint32_t)info->attrs.count, NULL};
    self.shown = shown;
    *plan = (sc_wait_plan){
        .mode = SC_OFF_CPU_RECORDED,
        .events = sc_alloc(self.count, sizeof *plan->events),
        .has_modes = info->traces_off_cpu,
        .is_plain = true,
        .sharing_events = 1,
    };
    plan_as_recorded(&self);
    sc_off_cpu_mode mode = session->rules.samples.off_cpu;
    if (!info->traces_off_cpu || self.count < 2 ||
        find_role(&self, SC_ROLE_MEASURED_WAIT) != NO_EVENT)
        SC_TRY(plan_by_roles(&self, mode));
    else if (mode != SC_OFF_CPU_RECORDED)
        plan_simpleperf(&self, mode);
    else if (drops_moments(session->options))
        plan_simpleperf(&self, SC_OFF_CPU_MIXED);
    plan->is_plain &= plan->mode == SC_OFF_CPU_RECORDED;
    return NULL;
}

void sc_wait_plan_deinit(sc_wait_plan *plan)
{
    free(plan->events);
}
