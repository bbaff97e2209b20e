#include "collect/local_options.h"

#include "base/file.h"
#include "collect/sampling.h"
#include "platform/environment.h"
#include "platform/linux/host.h"

// Each switch saves a stack, and they come in bursts that overflow perf's 512 KB.
#define OFF_CPU_BUFFER "4M"

sc_error *sc_local_rehearse(sc_words *line, sc_subprocess *out)
{
    // perf is the one program that is known to be there.
    sc_words_add(line, SC_ARGV("-o", "/dev/null", "--", "perf", "--version"));
    return sc_subprocess_run(sc_words_argv(line), 0, out);
}

// perf is asked, since it may have capabilities that we lack.
static bool perf_can(const char *const *options)
{
    sc_words line = {0};
    sc_words_add(&line, SC_ARGV("perf", "record", "--no-buildid", "--no-bpf-event"));
    sc_words_add(&line, options);
    sc_subprocess perf = {0};
    sc_error *error = sc_local_rehearse(&line, &perf);
    bool can = !error && !perf.status;
    sc_error_destroy(error);
    sc_subprocess_deinit(&perf);
    sc_words_deinit(&line);
    return can;
}

static bool can_sample_kernel(void)
{
    return sc_linux_can_sample_kernel() || perf_can(SC_ARGV("-e", "cpu-clock:k"));
}

// The events that give each wait its stack, or NULL.
static const char *choose_wait_events(bool has_kernel, const sc_log *log)
{
    if (!has_kernel) {
        sc_log_message(log, SC_LOG_WARNING,
                       "each thread's time off the CPU is recorded, but its waits will have no "
                       "stacks, as this user may not sample the kernel; record as root, or run "
                       "'sudo sysctl kernel.perf_event_paranoid=1'");
        return NULL;
    }
    if (perf_can(
            SC_ARGV("-e", SC_WAIT_TRACEPOINTS))) // It mounts tracefs itself, if it must and may.
        return SC_WAIT_TRACEPOINTS;
    sc_log_message(log, SC_LOG_NOTE,
                   "what ends each wait is not recorded, as that needs the scheduler's "
                   "tracepoints; %s",
                   sc_linux_is_root() ? "perf finds none, and cannot mount /sys/kernel/tracing"
                                      : "record as root");
    return "context-switches/period=1/";
}

// Commas also separate the terms between a PMU's slashes.
static sc_span next_event(sc_span *list)
{
    size_t size = 0;
    for (bool is_inside = false; size < list->size && (is_inside || list->data[size] != ',');
         size++)
        is_inside ^= list->data[size] == '/';
    sc_span event = {list->data, size};
    *list = sc_span_skip(*list, size < list->size ? size + 1 : size);
    return event;
}

static bool is_modifiers(sc_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!strchr("ukhIGHpPSDWeb}:", text.data[i]))
            return false;
    return true;
}

// "cycles:u" becomes "cycles/freq=99/u". A tracepoint takes no such term, and samples every hit.
static void add_rated_event(sc_buffer *out, sc_span event, const char *rate)
{
    sc_span name;
    sc_span rest;
    if (sc_span_split(event, "/", &name, &rest)) {
        // A later term wins, so one that was typed still does.
        sc_buffer_printf(out, "%.*s/%s%s%.*s", SC_SPAN_ARGS(name), rate,
                         sc_span_starts_with(rest, "/") ? "" : ",", SC_SPAN_ARGS(rest));
        return;
    }
    name = (sc_span){event.data, 0};
    while (name.size < event.size && !strchr(":}", event.data[name.size]))
        name.size++;
    rest = sc_span_skip(event, name.size);
    if (!is_modifiers(rest))
        sc_buffer_add(out, event);
    else
        sc_buffer_printf(out, "%.*s/%s/%.*s", SC_SPAN_ARGS(name), rate,
                         SC_SPAN_ARGS(sc_span_skip(rest, sc_span_starts_with(rest, ":"))));
}

static void add_rated_events(sc_words *line, sc_typed_event typed, const sc_sampling *sampling)
{
    uint64_t period = typed.count ? typed.count : sampling->period;
    char *rate = period ? sc_format("period=%ju", (uintmax_t)period)
                        : sc_format("freq=%u", sampling->frequency);
    sc_buffer list = {0};
    while (typed.names.size) {
        sc_span event = next_event(&typed.names);
        if (list.count)
            sc_buffer_add_char(&list, ',');
        if (period || sampling->frequency)
            add_rated_event(&list, event, rate);
        else
            sc_buffer_add(&list, event);
    }
    sc_words_add(line, SC_ARGV("-e", sc_buffer_text(&list)));
    sc_buffer_deinit(&list);
    free(rate);
}

static bool names_event(const char *options)
{
    sc_span rest = sc_span_of(options);
    for (sc_span word; (word = sc_span_next_word(&rest)).size;)
        if (sc_span_starts_with(word, "-e") || sc_span_starts_with(word, "--event"))
            return true;
    return false;
}

// perf's -F and -c apply to every event, and would thin out the switches.
static void add_events(sc_words *line, sc_sampling sampling, const char *wait_events)
{
    const char *fallback = sc_linux_can_count_cycles() ? NULL : "cpu-clock";
    if (!fallback && wait_events)
        fallback = "cycles";
    // With -r the events are left to the user, but perf has no default beside the switches.
    bool is_left = sampling.options && (!wait_events || names_event(sampling.options));
    if (!sampling.events.count && fallback && !is_left)
        sampling.events = (sc_text_list){&fallback, 1};
    if (!wait_events && !sc_sampling_mixes_rates(&sampling)) {
        sc_sampling_add_events(line, &sampling, "-F");
        return;
    }
    for (size_t i = 0; i < sampling.events.count; i++)
        add_rated_events(line, sc_sampling_event(&sampling, i), &sampling);
    if (wait_events)
        sc_words_add(line, SC_ARGV("-e", wait_events));
}

static void add_target(sc_words *line, const sc_target *target)
{
    if (target->system_wide)
        sc_words_add(line, SC_ARGV("-a"));
    sc_words_add_list(line, "-p", &target->pids);
    sc_words_add_list(line, "-t", &target->tids);
}

static void add_defaults(sc_words *line, const sc_collect_request *request, bool samples_waits)
{
    // JIT dumps and filter files use the monotonic clock.
    sc_words_add(line, SC_ARGV("-k", "monotonic"));
    sc_words_add(line, SC_ARGV("--sample-cpu")); // For --cpu and --sort cpu.
    // By itself perf notes the build ids of sampled files only, not those of their callers, and
    // spends a second on BPF programs.
    if (!request->target.system_wide)
        sc_words_add(line, SC_ARGV("--buildid-all", "--no-bpf-event"));
    // Locked memory may be limited.
    if (samples_waits && !request->sampling.buffer_pages &&
        perf_can(SC_ARGV("-e", "cpu-clock", "-m", OFF_CPU_BUFFER)))
        sc_words_add(line, SC_ARGV("-m", OFF_CPU_BUFFER));
}

sc_error *sc_local_add_options(sc_words *line, const sc_collect_request *request)
{
    const sc_sampling *sampling = &request->sampling;
    bool has_kernel = can_sample_kernel();
    const char *wait_events =
        sampling->off_cpu ? choose_wait_events(has_kernel, request->log) : NULL;
    sc_words_add(line, SC_ARGV("perf", "record"));
    if (!sampling->options)
        add_defaults(line, request, wait_events != NULL);
    add_target(line, &request->target);
    SC_TRY(sc_sampling_add_options(line, sampling));
    add_events(line, *sampling, wait_events);
    sc_sampling_add_call_graph(line, sampling, SC_ARGV("--call-graph", "dwarf,16384"));
    // perf falls back to user-space samples by itself, but still asks for the kernel's callers,
    // which newer kernels refuse.
    if (!has_kernel)
        sc_words_add(line, SC_ARGV("--user-callchains"));
    if (sampling->off_cpu)
        sc_words_add(line, SC_ARGV("--switch-events"));
    if (sampling->compress)
        sc_words_add(line, SC_ARGV("-z"));
    return NULL;
}
