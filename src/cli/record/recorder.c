#include "cli/record/recorder.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/guard.h"
#include "cli/options/option_set.h"
#include "cli/record/request.h"
#include "collect/android.h"
#include "collect/binary_cache.h"
#include "collect/local.h"

static const sc_sampling app_profiler_defaults = {.event = "task-clock:u",
                                                  .frequency = 1000,
                                                  .call_graph = SC_CALL_GRAPH_DWARF,
                                                  .duration_s = 10};
static const sc_sampling inferno_defaults = {
    .frequency = 6000, .call_graph = SC_CALL_GRAPH_FP, .duration_s = 10};

typedef sc_error *collection_job(sc_call *call, const sc_recorder_settings *settings,
                                 const sc_libraries *libraries);

// The recorder fills the writer's temporary file, so a failure leaves an older recording alone.
static sc_error *open_recording(sc_call *call, const char *path, sc_writer **out)
{
    struct stat status;
    if (!*path || strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return sc_error_create(SC_ERROR_USAGE, "%s: a recording needs a regular file", path);
    SC_TRY(sc_call_open_output(call, path, out));
    if (!(*out)->temporary_path)
        return sc_error_create(SC_ERROR_USAGE, "%s: name the file itself", path);
    return NULL;
}

static sc_error *close_recording(sc_call *call, const char *path, sc_error *outcome)
{
    SC_TRY(sc_call_close_output(call, outcome));
    sc_log_message(&call->log, SC_LOG_NOTE, "recorded %s", path);
    return NULL;
}

static sc_error *record_locally(sc_call *call, const sc_recorder_settings *settings,
                                SC_UNUSED const sc_libraries *libraries)
{
    sc_writer *file;
    SC_TRY(open_recording(call, settings->path, &file));
    fchmod(file->fd, S_IRUSR | S_IWUSR); // As perf has it: saved stacks may hold secrets.
    return close_recording(call, settings->path,
                           sc_local_record(&settings->request, file->temporary_path));
}

static sc_error *record_device(sc_call *call, const sc_recorder_settings *settings,
                               const sc_libraries *libraries)
{
    sc_writer *file;
    SC_TRY(open_recording(call, settings->path, &file));
    sc_device *device;
    SC_TRY(sc_device_open(&settings->request, &device));
    sc_error *error = close_recording(call, settings->path,
                                      sc_android_record(device, libraries, file->temporary_path));
    if (!error && !settings->skip_binaries)
        error = sc_binary_cache_fill(settings->path, libraries, device, &call->log);
    sc_device_close(device);
    return error;
}

static sc_error *fetch_binaries(sc_call *call, const sc_recorder_settings *settings,
                                const sc_libraries *libraries)
{
    sc_device *device = NULL;
    sc_error *error = sc_device_open(&settings->request, &device);
    if (error && !settings->request.device.library_folders.count)
        return error;
    if (error)
        sc_log_message(&call->log, SC_LOG_WARNING, "using -lib alone: %s", error->message);
    sc_error_destroy(error);
    error = sc_binary_cache_fill(settings->path, libraries, device, &call->log);
    sc_device_close(device);
    return error;
}

static sc_error *collect(sc_call *call, sc_recorder_settings *settings, collection_job *job)
{
    sc_collect_request *request = &settings->request;
    request->log = &call->log;
    request->log_level = call->verbosity < SC_VERBOSITY_INFO    ? "debug"
                         : call->verbosity == SC_VERBOSITY_INFO ? "info"
                                                                : "warning";
    sc_libraries libraries = {0};
    sc_error *error = sc_libraries_scan(&libraries, &request->device.library_folders);
    if (!error) {
        request->interrupted = sc_guard_defer_termination();
        error = job(call, settings, &libraries);
        sc_guard_resume_termination();
    }
    sc_libraries_deinit(&libraries);
    return error;
}

static sc_error *record(sc_call *call, sc_recorder_settings *settings, sc_sampling on_device)
{
    SC_TRY(sc_recorder_complete(call, settings, on_device));
    call->inputs.count = 0; // perf.data is about to be an output.
    if (!settings->path)
        settings->path = "perf.data";
    return collect(call, settings, settings->is_local ? record_locally : record_device);
}

sc_error *sc_record(sc_call *call, sc_recorder_settings *settings)
{
    settings->request.target.program = call->program;
    return record(call, settings, app_profiler_defaults);
}

sc_error *sc_record_binaries(sc_call *call, sc_recorder_settings *settings)
{
    return collect(call, settings, fetch_binaries);
}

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
    bool has_input = settings->path && access(settings->path, F_OK) == 0;
    return sc_target_count(&settings->request.target) && !has_input;
}

static sc_error *read_instead(sc_call *call, sc_recorder_settings *settings)
{
    filter_by_ids(call, &settings->request.target);
    if (!settings->path) {
        if (call->names_input || access("perf.data", F_OK) == 0)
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
    SC_TRY(record(call, settings, inferno_defaults));
    SC_PUSH(&call->inputs, settings->path);
    move_all(&settings->request.device.library_folders, &call->options.symbols.symdirs);
    return NULL;
}
