#include "cli/record/recorder.h"

#include "cli/guard.h"
#include "cli/record/request.h"
#include "collect/android.h"
#include "collect/binary_cache.h"
#include "collect/local.h"
#include "platform/paths.h"

typedef sc_error *collection_job(sc_call *call, const sc_recorder_settings *settings,
                                 const sc_libraries *libraries);

// The recorder fills the writer's temporary file, so a failure leaves an older recording alone.
static sc_error *open_recording(sc_call *call, const char *path, sc_writer **out)
{
    sc_os_status status;
    if (!*path || strcmp(path, "-") == 0 ||
        (sc_os_status_of(path, &status) && status.kind != SC_OS_REGULAR))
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
    // As perf has it: saved stacks may hold secrets.
    sc_os_set_permissions(file->fd, SC_OS_OWNER_ONLY);
    return close_recording(call, settings->path,
                           sc_local_record(&settings->request, file->temporary_path));
}

static sc_error *record_device(sc_call *call, const sc_recorder_settings *settings,
                               const sc_libraries *libraries)
{
    sc_writer *file;
    SC_TRY(open_recording(call, settings->path, &file));
    sc_writer_hand_over(file);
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

sc_error *sc_recorder_run(sc_call *call, sc_recorder_settings *settings,
                          sc_sampling_defaults on_device)
{
    settings->request.target.program = call->program;
    SC_TRY(sc_recorder_complete(call, settings, on_device));
    call->inputs.count = 0; // perf.data is about to be an output.
    if (!settings->path)
        settings->path = "perf.data";
    return collect(call, settings, settings->is_local ? record_locally : record_device);
}

sc_error *sc_recorder_fetch_binaries(sc_call *call, sc_recorder_settings *settings)
{
    return collect(call, settings, fetch_binaries);
}
