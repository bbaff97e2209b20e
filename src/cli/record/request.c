#include "cli/record/request.h"

#include "cli/options/values.h"
#include "collect/local.h"

enum { LOCAL_FREQUENCY = 999, LOCAL_DURATION_S = 10 };

static const char *const app_options[] = {"--activity", "--test", "--compile-java-code", NULL};
static const char *const device_options[] = {"--app",    "-np",          "-cmd",       "-lib",
                                             "--serial", "--simpleperf", "--ndk-path", NULL};

static const char *first_given(const sc_call *call, const char *const *names)
{
    while (*names && !sc_call_given(call, *names))
        names++;
    return *names;
}

unsigned sc_target_count(const sc_target *target)
{
    return (unsigned)(!!target->app + !!target->process_name + !!target->command +
                      (target->pids.count || target->tids.count) + target->system_wide +
                      !!target->program.count);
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

static sc_error *check_target(const sc_call *call, const sc_recorder_settings *settings)
{
    const sc_target *target = &settings->request.target;
    const sc_app_start *start = &settings->request.app_start;
    const char *misplaced;
    if (sc_target_count(target) != 1)
        return sc_error_create(SC_ERROR_USAGE,
                               "name one thing to record: -p APP, -np NAME, -cmd COMMAND, --pid, "
                               "--tid, --system-wide, or -- PROGRAM on this machine");
    if (settings->is_local && (misplaced = first_given(call, device_options)))
        return sc_error_create(SC_ERROR_USAGE, "%s is for a device, not this machine", misplaced);
    if (!target->app && (misplaced = first_given(call, app_options)))
        return sc_error_create(SC_ERROR_USAGE, "%s needs an app; name it with -p", misplaced);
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

// -r takes the place of the defaults, but not of the options that were typed beside it.
static sc_error *complete_sampling(const sc_call *call, sc_recorder_settings *settings,
                                   sc_sampling defaults)
{
    sc_sampling *sampling = &settings->request.sampling;
    if (sampling->options)
        defaults = (sc_sampling){.call_graph = SC_CALL_GRAPH_NONE};
    if (!sampling->event)
        sampling->event = defaults.event;
    if (!sampling->frequency)
        sampling->frequency = defaults.frequency;
    if (!sc_call_given(call, "--call-graph"))
        sampling->call_graph =
            settings->dwarf_unwinding ? SC_CALL_GRAPH_DWARF : defaults.call_graph;
    sampling->duration_s = defaults.duration_s;
    return settings->duration ? parse_duration(settings->duration, &sampling->duration_s) : NULL;
}

sc_error *sc_recorder_complete(const sc_call *call, sc_recorder_settings *settings,
                               sc_sampling on_device)
{
    bool runs_program = settings->request.target.program.count > 0;
    settings->is_local |= runs_program;
    SC_TRY(check_target(call, settings));
    if (!settings->is_local)
        return complete_sampling(call, settings, on_device);
    return complete_sampling(call, settings,
                             (sc_sampling){
                                 .event = sc_local_default_event(),
                                 .frequency = LOCAL_FREQUENCY,
                                 .call_graph = SC_CALL_GRAPH_DWARF,
                                 .duration_s = runs_program ? 0 : LOCAL_DURATION_S,
                             });
}
