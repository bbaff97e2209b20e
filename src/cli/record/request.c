#include "cli/record/request.h"

#include "cli/options/values.h"
#include "collect/adb.h"
#include "collect/sampling.h"

enum { LOCAL_FREQUENCY = 999, LOCAL_DURATION_S = 10, LARGEST_STACK = 65528 };

static const char *const app_options[] = {"--test", "--compile-java-code", NULL};
static const char *const device_options[] = {"-np",          "-cmd",       "-lib",      "--serial",
                                             "--simpleperf", "--ndk-path", "--as-root", NULL};

static const char *first_given(const sc_call *call, const char *const *names)
{
    while (*names && !sc_call_given(call, *names))
        names++;
    return *names;
}

static bool has_ids(const sc_target *target)
{
    return target->pids.count || target->tids.count;
}

unsigned sc_target_count(const sc_target *target)
{
    return (unsigned)(!!target->app + !!target->process_name + !!target->command + has_ids(target) +
                      target->system_wide + !!target->program.count);
}

static sc_error *check_ids(const char *flag, const sc_text_list *ids)
{
    for (size_t i = 0; i < ids->count; i++) {
        sc_span rest = sc_span_of(ids->items[i]);
        do {
            uint64_t id;
            if (!sc_span_parse_u64(sc_span_next_field(&rest, ','), &id) || !id || id > INT32_MAX)
                return sc_error_create(SC_ERROR_USAGE, "%s: '%s' is not a list of ids", flag,
                                       ids->items[i]);
        } while (rest.size);
    }
    return NULL;
}

// As perf's -p. No package or program has such a name.
static void take_number_as_pid(sc_target *target)
{
    if (target->app && *target->app && !target->app[strspn(target->app, "0123456789,")]) {
        SC_PUSH(&target->pids, target->app);
        target->app = NULL;
    }
}

static sc_error *check_target(const sc_call *call, const sc_recorder_settings *settings)
{
    const sc_target *target = &settings->request.target;
    const sc_app_start *start = &settings->request.app_start;
    const char *misplaced;
    if (!target->app && start->activity)
        return sc_error_create(SC_ERROR_USAGE, "-a (--activity) needs an app; name it with -p, or "
                                               "for perf's -a, use --local --system-wide");
    // As in `perf record -p PID -- sleep 5`.
    bool program_is_timer = target->program.count && (has_ids(target) || target->system_wide);
    if (sc_target_count(target) - program_is_timer != 1)
        return sc_error_create(SC_ERROR_USAGE,
                               "name one thing to record: -p APP, -np NAME, -cmd COMMAND, --pid, "
                               "--tid, --system-wide, or -- PROGRAM on this machine");
    if (settings->is_local &&
        (misplaced = target->app ? "--app" : first_given(call, device_options)))
        return sc_error_create(SC_ERROR_USAGE, "%s is for a device, not this machine", misplaced);
    if (!target->app && (misplaced = first_given(call, app_options)))
        return sc_error_create(SC_ERROR_USAGE, "%s needs an app; name it with -p", misplaced);
    if (settings->request.device.wants_root && settings->request.device.disable_root)
        return sc_error_create(SC_ERROR_USAGE, "give only one of --as-root and --disable-adb-root");
    if (start->launch + !!start->activity + !!start->test > 1)
        return sc_error_create(SC_ERROR_USAGE, "give only one of --launch, --activity and --test");
    SC_TRY(check_ids("--pid", &target->pids));
    return check_ids("--tid", &target->tids);
}

static sc_error *parse_duration(const char *word, double *out)
{
    static const sc_option seconds = {.field.kind = SC_OPTION_REAL};
    sc_error *error = sc_value_store(&seconds, word, out);
    if (!error)
        return NULL;
    sc_error_destroy(error);
    return sc_error_create(SC_ERROR_USAGE,
                           "-t: '%s' is not a number of seconds; to run a test, use --test", word);
}

static sc_error *parse_call_graph(const char *word, sc_sampling *sampling)
{
    static const sc_option method = {.value = "dwarf|fp|none", .field.kind = SC_OPTION_CHOICE};
    static const sc_option size = {
        .field.kind = SC_OPTION_NUMBER, .least = 8, .most = LARGEST_STACK};
    static const char sized[] = "dwarf,";
    if (!sc_span_starts_with(sc_span_of(word), sized))
        return sc_value_store(&method, word, &sampling->call_graph);
    sampling->call_graph = SC_CALL_GRAPH_DWARF;
    SC_TRY(sc_value_store(&size, word + strlen(sized), &sampling->stack_size));
    sampling->stack_size = (sampling->stack_size + 7) & ~7U; // As perf does; simpleperf refuses.
    return NULL;
}

// -r takes the place of the defaults, but not of the options that were typed beside it.
static sc_error *complete_sampling(sc_recorder_settings *settings, sc_sampling_defaults defaults)
{
    sc_sampling *sampling = &settings->request.sampling;
    if (sampling->frequency && sampling->period)
        return sc_error_create(SC_ERROR_USAGE, "give only one of -f and -c");
    if (sampling->options)
        defaults = (sc_sampling_defaults){.call_graph = SC_CALL_GRAPH_NONE};
    if (!sampling->events.count && defaults.event)
        SC_PUSH(&sampling->events, defaults.event);
    if (!sampling->frequency && !sampling->period)
        sampling->frequency = defaults.frequency;
    sampling->call_graph = settings->dwarf_unwinding ? SC_CALL_GRAPH_DWARF : defaults.call_graph;
    if (settings->call_graph)
        SC_TRY(sc_error_wrap(parse_call_graph(settings->call_graph, sampling), "--call-graph"));
    sampling->duration_s = defaults.duration_s;
    if (settings->duration)
        SC_TRY(parse_duration(settings->duration, &sampling->duration_s));
    return sc_sampling_check(sampling);
}

static bool ids_mean_this_machine(const sc_call *call, const sc_target *target)
{
    if (!has_ids(target) || first_given(call, device_options) || sc_adb_expects_device())
        return false;
    sc_log_message(&call->log, SC_LOG_NOTE, "no Android device is attached: using this machine");
    return true;
}

sc_error *sc_recorder_complete(const sc_call *call, sc_recorder_settings *settings,
                               sc_sampling_defaults on_device)
{
    sc_target *target = &settings->request.target;
    bool runs_program = target->program.count > 0;
    settings->is_local |= runs_program;
    take_number_as_pid(target);
    SC_TRY(check_target(call, settings));
    settings->is_local = settings->is_local || ids_mean_this_machine(call, target);
    sc_sampling_defaults here = {.frequency = LOCAL_FREQUENCY,
                                 .call_graph = SC_CALL_GRAPH_DWARF,
                                 .duration_s = runs_program ? 0 : LOCAL_DURATION_S};
    // Which clock goes with the waits depends on the device.
    if (settings->request.sampling.off_cpu)
        on_device.event = NULL;
    return complete_sampling(settings, settings->is_local ? here : on_device);
}
