#include "analysis/stretches.h"

#include "samples/frames/patterns.h"

// Without waits, a thread that misses this many samples in a row is taken to have left the CPU.
enum { MOST_MISSED_SAMPLES = 3 };

// Where a stack stands to the patterns.
typedef struct {
    const sc_function *function; // NULL if none matches.
    const sc_function *caller;   // These two are NULL if there is none.
    const sc_function *callee;
    bool is_unknown; // It does not show whether its thread was inside.
} placing;

typedef struct {
    sc_stretches *out;
    const sc_profile *profile;
    placing *placings;   // By stack.
    bool *sees_waits;    // By input: every gap between samples is a recorded wait.
    uint64_t *callee_ns; // By function, for the open stretch.
    sc_u32_list callees;
    sc_stretch open; // Its function is NULL if there is none.
    const sc_function *caller;
    sc_stretch unsure; // The sums of the moments since its last, which showed nothing.
} search;

static placing place(const sc_functions *functions, const bool *matches, const sc_stack *stack)
{
    uint32_t level = stack->depth;
    while (level && !matches[stack->frames[level - 1].index])
        level--;
    if (!level) {
        // A thread that was preempted goes on where it was. One that blocked may have gone on far.
        bool is_unknown = stack->flags & SC_SAMPLE_STACKLESS ? stack->flags & SC_SAMPLE_PREEMPTED
                                                             : stack->flags & SC_SAMPLE_CUT_SHORT;
        return (placing){.is_unknown = is_unknown};
    }
    placing found = {sc_function_of(functions, stack->frames[level - 1])};
    if (level < stack->depth && !(stack->flags & SC_SAMPLE_CUT_SHORT))
        found.caller = sc_function_of(functions, stack->frames[level]);
    while (level && sc_function_of(functions, stack->frames[level - 1]) == found.function)
        level--;
    found.callee = level ? sc_function_of(functions, stack->frames[level - 1]) : NULL;
    return found;
}

static void place_stacks(search *self, uint32_t event, const sc_patterns *patterns)
{
    const sc_profile *profile = self->profile;
    const sc_options *options = profile->session->options;
    uint32_t frame_count = sc_frames_count(profile->session->frames);
    bool *matches = sc_alloc(frame_count, sizeof *matches);
    for (uint32_t i = 0; i < frame_count; i++)
        matches[i] = sc_patterns_match_frame(
            patterns, sc_frame_at(profile->session->frames, (sc_frame_id){i}));
    for (size_t i = 0; i < profile->inputs.count; i++)
        self->sees_waits[i] =
            profile->inputs.items[i].info.traces_off_cpu && !options->focus.count &&
            !options->ignore.count && !options->filter.cpus.count && !options->filter.filter_file &&
            (options->off_cpu == SC_OFF_CPU_DEFAULT || options->off_cpu == SC_OFF_CPU_MIXED);
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_stack *stack = &profile->stacks.items[i];
        if (stack->event == event)
            self->placings[i] = place(&self->out->functions, matches, stack);
        if (stack->flags & SC_SAMPLE_UNTIMED)
            self->sees_waits[stack->input] = false;
    }
    free(matches);
}

static void close_stretch(search *self)
{
    sc_stretch *open = &self->open;
    for (size_t i = 0; i < self->callees.count; i++) {
        uint32_t callee = self->callees.items[i];
        if (self->callee_ns[callee] > open->callee_ns) {
            open->callee = &self->out->functions.list.items[callee];
            open->callee_ns = self->callee_ns[callee];
        }
        self->callee_ns[callee] = 0;
    }
    if (open->function)
        SC_PUSH(&self->out->list, *open);
    self->callees.count = 0;
    *open = self->unsure = (sc_stretch){0};
    self->caller = NULL;
}

static void add_time(sc_stretch *sum, const sc_stack *stack, uint64_t length_ns)
{
    sum->samples++;
    sum->off_cpu_ns += stack->flags & SC_SAMPLE_OFF_CPU ? length_ns : 0;
    sum->preempted_ns += stack->flags & SC_SAMPLE_PREEMPTED ? length_ns : 0;
}

static void extend(search *self, const sc_moment *moment, uint64_t length_ns)
{
    const sc_stack *stack = &self->profile->stacks.items[moment->stack];
    placing at = self->placings[moment->stack];
    sc_stretch *open = &self->open;
    if (at.function != open->function || (at.caller && self->caller && at.caller != self->caller)) {
        close_stretch(self);
        *open = (sc_stretch){at.function, stack->thread, stack->input, moment->time_ns};
    }
    self->caller = at.caller ? at.caller : self->caller;
    open->duration_ns = moment->time_ns - open->start_ns + length_ns;
    open->last_ns = moment->time_ns + (stack->flags & SC_SAMPLE_OFF_CPU ? length_ns : 0);
    open->samples += self->unsure.samples;
    open->off_cpu_ns += self->unsure.off_cpu_ns;
    open->preempted_ns += self->unsure.preempted_ns;
    self->unsure = (sc_stretch){0};
    add_time(open, stack, length_ns);
    if (!at.callee || !length_ns)
        return;
    uint32_t callee = (uint32_t)(at.callee - self->out->functions.list.items);
    if (!self->callee_ns[callee])
        SC_PUSH(&self->callees, callee);
    self->callee_ns[callee] += length_ns;
}

static int compare_numbers(const void *a, const void *b)
{
    return SC_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

// The time that a sample stands for where its weight is not one: the median of the gaps.
static uint64_t usual_gap_ns(const sc_moment *const *moments, size_t count)
{
    sc_u64_list gaps = {0};
    for (size_t i = 1; i < count; i++)
        SC_PUSH(&gaps, moments[i]->time_ns - moments[i - 1]->time_ns);
    SC_SORT(&gaps, compare_numbers);
    uint64_t median = gaps.count ? gaps.items[(gaps.count - 1) / 2] : 0;
    SC_ARRAY_DEINIT(&gaps);
    return median;
}

static void search_thread(search *self, const sc_moment *const *moments, size_t count)
{
    bool is_time = self->out->event->is_time;
    uint64_t usual_ns = is_time ? 0 : usual_gap_ns(moments, count);
    for (size_t i = 0; i < count; i++) {
        const sc_moment *moment = moments[i];
        const sc_stack *stack = &self->profile->stacks.items[moment->stack];
        uint64_t own_ns = is_time ? moment->weight : usual_ns;
        uint64_t gap_ns = i + 1 < count ? moments[i + 1]->time_ns - moment->time_ns : own_ns;
        uint64_t length_ns = SC_MIN(own_ns, gap_ns);
        if (self->placings[moment->stack].function) {
            extend(self, moment, length_ns);
        } else if (self->placings[moment->stack].is_unknown) {
            add_time(&self->unsure, stack, length_ns);
        } else {
            self->out->may_be_split |= self->open.function && (stack->flags & SC_SAMPLE_STACKLESS);
            close_stretch(self);
        }
        uint64_t most_ns = stack->flags & SC_SAMPLE_OFF_CPU ? 2 : 1 + MOST_MISSED_SAMPLES;
        if (self->open.function && !self->sees_waits[stack->input] && gap_ns / most_ns > own_ns) {
            self->out->may_be_split = true;
            close_stretch(self);
        }
    }
    close_stretch(self);
}

typedef SC_ARRAY(const sc_moment *) moment_list;

static int compare_moments(const void *left, const void *right)
{
    const sc_moment *a = *(const sc_moment *const *)left;
    const sc_moment *b = *(const sc_moment *const *)right;
    int order = SC_COMPARE(a->time_ns, b->time_ns);
    return order ? order : SC_COMPARE(a, b);
}

static void search_threads(search *self, uint32_t event)
{
    const sc_profile *profile = self->profile;
    SC_ARRAY(moment_list) threads = {0};
    sc_map numbers = {0};
    for (size_t i = 0; i < profile->timeline.count; i++) {
        const sc_moment *moment = &profile->timeline.items[i];
        const sc_stack *stack = &profile->stacks.items[moment->stack];
        if (stack->event != event || (stack->flags & SC_SAMPLE_UNTIMED))
            continue;
        uint32_t number = sc_map_number(&numbers, sc_map_key(stack->input, stack->thread->tid));
        SC_EXTEND(&threads, number + 1);
        SC_PUSH(&threads.items[number], moment);
    }
    for (size_t i = 0; i < threads.count; i++) {
        SC_SORT(&threads.items[i], compare_moments);
        search_thread(self, threads.items[i].items, threads.items[i].count);
        SC_ARRAY_DEINIT(&threads.items[i]);
    }
    SC_ARRAY_DEINIT(&threads);
    sc_map_deinit(&numbers);
}

static int compare_stretches(const void *left, const void *right)
{
    const sc_stretch *a = left;
    const sc_stretch *b = right;
    int order = SC_COMPARE(b->duration_ns, a->duration_ns);
    order = order ? order : SC_COMPARE(a->input, b->input);
    order = order ? order : SC_COMPARE(a->start_ns, b->start_ns);
    order = order ? order : SC_COMPARE(a->thread->tid, b->thread->tid);
    return order ? order : sc_function_compare(a->function, b->function);
}

static sc_error *check_inputs(const sc_profile *profile)
{
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_input *input = &profile->inputs.items[i];
        if (input->totals.recorded_samples && !input->totals.last_time_ns)
            return sc_error_create(SC_ERROR_UNSUPPORTED,
                                   "%s: its samples have no times, which --longest needs; give a "
                                   "recording that has them",
                                   input->info.path);
    }
    if (profile->session->options->aggregate_threads.count)
        return sc_error_create(SC_ERROR_USAGE, "--longest follows each thread by itself; leave "
                                               "out --aggregate-threads");
    return NULL;
}

sc_error *sc_stretches_init(sc_stretches *stretches, const sc_profile *profile, uint32_t event,
                            const sc_text_list *patterns)
{
    SC_TRY(check_inputs(profile));
    sc_patterns compiled = {0};
    sc_patterns_add_all(&compiled, patterns);
    *stretches = (sc_stretches){profile, &profile->events.items[event]};
    sc_functions_init(&stretches->functions, profile->session, NULL);
    search self = {
        .out = stretches,
        .profile = profile,
        .placings = sc_alloc_zeroed(profile->stacks.count, sizeof *self.placings),
        .sees_waits = sc_alloc(profile->inputs.count, sizeof *self.sees_waits),
        .callee_ns = sc_alloc_zeroed(stretches->functions.list.count, sizeof *self.callee_ns),
    };
    place_stacks(&self, event, &compiled);
    search_threads(&self, event);
    SC_SORT(&stretches->list, compare_stretches);
    free(self.placings);
    free(self.sees_waits);
    free(self.callee_ns);
    SC_ARRAY_DEINIT(&self.callees);

    sc_error *error = sc_patterns_check(&compiled);
    sc_patterns_deinit(&compiled);
    if (!error && !stretches->list.count)
        error = sc_error_create(SC_ERROR_UNSUPPORTED,
                                "%s: no sampled function matches --longest; `scorch report "
                                "--children` lists them",
                                sc_profile_subject(profile));
    if (error)
        sc_stretches_deinit(stretches);
    return error;
}

void sc_stretches_deinit(sc_stretches *stretches)
{
    SC_ARRAY_DEINIT(&stretches->list);
    sc_functions_deinit(&stretches->functions);
}
