#include "cli/record/record_first.h"

#include "cli/options/option_set.h"
#include "cli/record/request.h"
#include "platform/paths.h"

static const sc_sampling_defaults inferno_defaults = {
    .frequency = 6000, .call_graph = SC_CALL_GRAPH_FP, .duration_s = 10};

static void move_all(sc_text_list *from, sc_text_list *to)
{
    for (size_t i = 0; i < from->count; i++)
        SC_PUSH(to, from->items[i]);
    from->count = 0;
}

static void filter_by_ids(sc_call *call, sc_target *target)
{
    move_all(&target->pids, &call->options.filter.include_pids);
    move_all(&target->tids, &call->options.filter.include_tids);
}

// --pid and --tid do not count: they may be filters.
static bool has_recording_flag(const sc_call *call)
{
    for (const sc_option *option = sc_recorder_options; option->names; option++) {
        bool is_ambiguous = sc_option_has_name(option, sc_span_of("--pid")) ||
                            sc_option_has_name(option, sc_span_of("--tid"));
        if (!is_ambiguous && sc_call_given_option(call, option))
            return true;
    }
    return call->program.count > 0;
}

static bool asks_to_record(sc_call *call, const sc_recorder_settings *settings)
{
    if (settings->skip_collection)
        return false;
    if (call->names_input) {
        if (has_recording_flag(call))
            sc_log_message(&call->log, SC_LOG_WARNING,
                           "an input was named, so nothing is recorded; to say where a new "
                           "recording goes, use --record_file");
        return false;
    }
    if (has_recording_flag(call))
        return true;
    // With ids alone, an existing --record_file is far more likely an input than a thing to
    // replace.
    bool has_input = settings->path && sc_os_exists(settings->path);
    return sc_target_count(&settings->request.target) && !has_input;
}

static sc_error *read_instead(sc_call *call, sc_recorder_settings *settings)
{
    filter_by_ids(call, &settings->request.target);
    if (!settings->path) {
        if (call->names_input || sc_os_exists("perf.data"))
            return NULL;
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf.data: no such file; name a recording, or record one with "
                               "'scorch %s -p APP' or 'scorch %s -- PROGRAM'",
                               call->command->name, call->command->name);
    }
    sc_text_list inputs = {0};
    SC_PUSH(&inputs, settings->path);
    if (call->names_input)
        move_all(&call->inputs, &inputs);
    SC_ARRAY_DEINIT(&call->inputs);
    call->inputs = inputs;
    call->names_input = true;
    return NULL;
}

sc_error *sc_record_if_asked(sc_call *call, sc_recorder_settings *settings)
{
    if (!asks_to_record(call, settings))
        return read_instead(call, settings);
    sc_target *target = &settings->request.target;
    target->program = call->program;
    if (sc_target_count(target) > 1)
        filter_by_ids(call, target);
    if (!sc_target_count(target) && !settings->is_local)
        target->process_name = "surfaceflinger";
    settings->skip_binaries = true;
    SC_TRY(sc_recorder_run(call, settings, inferno_defaults));
    SC_PUSH(&call->inputs, settings->path);
    move_all(&settings->request.device.library_folders, &call->options.symbols.symdirs);
    return NULL;
}
