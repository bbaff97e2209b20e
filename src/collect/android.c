#include "collect/android.h"

#include "base/lines.h"
#include "collect/app.h"
#include "collect/sampling.h"
#include "collect/simpleperf.h"

enum { POLL_MS = 100 };

// simpleperf sets these for itself, and leaves them set.
static const char *const recorder_properties[] = {
    "security.perf_harden",
    "debug.perf_event_max_sample_rate",
    "debug.perf_cpu_time_max_percent",
    "debug.perf_event_mlock_kb",
};

static const struct {
    const char *symptom;
    const char *remedy;
} known_failures[] = {
    {"debuggable", "the app is not debuggable or profileable; add <profileable "
                   "android:shell=\"true\"/> to its manifest, or use a rooted device"},
    {"perf_harden", "profiling is turned off; run 'adb shell setprop security.perf_harden 0'"},
    {"needs root", "this needs a rooted device; without one, record a debuggable app with -p"},
    {"Permission denied", "without root, only a debuggable or profileable app can be recorded; "
                          "name one with -p"},
};

static bool add_processes(sc_device *device, const char *name, sc_words *line)
{
    sc_words pids = {0};
    bool found = sc_app_find_processes(device, name, &pids);
    sc_words_add_list(line, "-p", &pids.list);
    sc_words_deinit(&pids);
    return found;
}

static sc_error *await_processes(sc_device *device, const char *name, sc_words *line)
{
    for (bool is_first = true; !add_processes(device, name, line); is_first = false) {
        if (!sc_adb_shell(&device->adb, SC_ARGV("whoami")))
            return sc_adb_error(&device->adb, "device %s: has gone", device->adb.serial);
        if (is_first)
            sc_log_message(device->request->log, SC_LOG_NOTE,
                           "waiting for %s to start; Ctrl-C gives up", name);
        SC_TRY(sc_device_pause(device));
    }
    return NULL;
}

static sc_error *add_app(sc_device *device, const char *name, sc_words *line)
{
    uint64_t version;
    if (sc_app_find(device, name, &version)) {
        sc_words_add(line, SC_ARGV("--app", name));
        if (version) {
            sc_words_printf(line, "--add-meta-info");
            sc_words_printf(line, "app_versioncode=%ju", (uintmax_t)version);
        }
        return sc_app_prepare(device);
    }
    const sc_app_start *start = &device->request->app_start;
    bool needs_package = sc_app_is_launched(start) || start->compile_java_code;
    if (!needs_package && add_processes(device, name, line))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM,
                           "%s: not an installed package%s; see 'adb shell pm list packages'", name,
                           needs_package ? "" : " or a running process");
}

static sc_error *add_target(sc_device *device, sc_words *line)
{
    const sc_target *target = &device->request->target;
    if (target->app)
        return add_app(device, target->app, line);
    if (target->process_name)
        return await_processes(device, target->process_name, line);
    if (target->command)
        return sc_words_add_line(line, target->command);
    if (target->system_wide)
        sc_words_add(line, SC_ARGV("-a"));
    sc_words_add_list(line, "-p", &target->pids);
    sc_words_add_list(line, "-t", &target->tids);
    return NULL;
}

static sc_error *prepare(sc_device *device, const sc_libraries *libraries, const char *recording,
                         sc_words *line)
{
    const sc_collect_request *request = device->request;
    const char *simpleperf;
    SC_TRY(sc_simpleperf_provide(device, &simpleperf));
    sc_words_add(line, SC_ARGV(simpleperf, "record", "-o", recording));
    SC_TRY(sc_sampling_add_options(line, &request->sampling));
    sc_sampling_add_events(line, &request->sampling, "-f");
    sc_sampling_add_call_graph(line, &request->sampling, SC_ARGV("-g"));
    if (request->sampling.off_cpu)
        sc_words_add(line, SC_ARGV("--trace-offcpu"));
    if (request->sampling.duration_s > 0) {
        sc_words_printf(line, "--duration");
        sc_words_printf(line, "%.9g", request->sampling.duration_s);
    }
    const char *symfs;
    SC_TRY(sc_libraries_push(libraries, device, &symfs));
    if (symfs)
        sc_words_add(line, SC_ARGV("--symfs", symfs));
    sc_words_add(line, SC_ARGV("--log", request->log_level));
    for (size_t i = 0; i < SC_COUNT(recorder_properties); i++)
        sc_device_preserve(device, recorder_properties[i]);
    SC_TRY(add_target(device, line));
    return sc_device_check_interruption(device);
}

// Takes the recorder's pid on the device off its output. NULL if it ended without giving one.
static char *await_pid(sc_subprocess *recorder)
{
    sc_span line;
    sc_span rest;
    for (bool ended = false; !sc_span_split(sc_buffer_span(&recorder->output), "\n", &line, &rest);
         ended = sc_subprocess_poll(recorder, POLL_MS))
        if (ended)
            return NULL;
    uint64_t pid;
    if (!sc_span_parse_u64(sc_span_trim(line), &pid) || pid <= 1)
        return NULL;
    memmove(recorder->output.items, rest.data, rest.size);
    recorder->output.count = rest.size;
    return sc_format("%ju", (uintmax_t)pid);
}

// Returns once the recorder has ended. Only that one is ever signalled.
static sc_error *supervise(sc_device *device, sc_subprocess *recorder)
{
    char *pid = await_pid(recorder);
    sc_error *error = pid ? sc_app_launch(device) : NULL;
    if (pid && !error)
        sc_log_message(device->request->log, SC_LOG_NOTE, "recording on %s; Ctrl-C stops",
                       device->adb.serial);
    while (!error && !*device->request->interrupted && !sc_subprocess_poll(recorder, POLL_MS)) {
    }
    if (pid && !sc_subprocess_poll(recorder, 0))
        sc_adb_shell(&device->adb, SC_ARGV("kill", "-INT", pid));
    sc_subprocess_wait(recorder);
    free(pid);
    return error;
}

static sc_error *explain_failure(sc_device *device, const sc_subprocess *recorder)
{
    sc_adb *adb = &device->adb;
    if (!sc_adb_shell(adb, SC_ARGV("whoami"))) {
        device->keeps_folder = true;
        return sc_error_create(SC_ERROR_SYSTEM,
                               "device %s: the connection was lost; what was recorded is in %s",
                               adb->serial, device->folder);
    }
    const char *remedy = "check the recording options";
    for (size_t i = SC_COUNT(known_failures); i-- > 0;)
        if (sc_span_contains(sc_buffer_span(&recorder->errors), known_failures[i].symptom))
            remedy = known_failures[i].remedy;
    char *complaint = sc_subprocess_complaint(recorder);
    sc_error *error =
        sc_error_create(SC_ERROR_SYSTEM, "simpleperf failed (%s): %s", complaint, remedy);
    free(complaint);
    return error;
}

// What simpleperf or the recorded command printed, such as the count of lost samples.
static void relay(const sc_log *log, const sc_buffer *printed)
{
    sc_lines lines = sc_lines_of(sc_buffer_span(printed));
    for (sc_span line; sc_lines_next(&lines, &line);)
        sc_log_message(log, SC_LOG_NOTE, "%.*s", SC_SPAN_ARGS(line));
}

static sc_error *judge(sc_device *device, const sc_subprocess *recorder, const char *recording)
{
    if (recorder->status && !*device->request->interrupted)
        return explain_failure(device, recorder);
    relay(device->request->log, &recorder->output);
    relay(device->request->log, &recorder->errors);
    // Until its target appears, simpleperf is simply killed by a SIGINT.
    if (recorder->status && !sc_adb_shell(&device->adb, SC_ARGV("test", "-s", recording)))
        return sc_device_check_interruption(device);
    return NULL;
}

static sc_error *run_recorder(sc_device *device, sc_words *line, const char *recording)
{
    sc_subprocess recorder;
    SC_TRY(sc_adb_start(&device->adb, sc_words_argv(line), &recorder));
    sc_error *error = supervise(device, &recorder);
    if (!error)
        error = judge(device, &recorder, recording);
    sc_subprocess_deinit(&recorder);
    return error;
}

sc_error *sc_android_record(sc_device *device, const sc_libraries *libraries, const char *path)
{
    const char *recording = sc_device_path(device, "perf.data");
    sc_words line = {0};
    sc_error *error = prepare(device, libraries, recording, &line);
    if (!error)
        error = run_recorder(device, &line, recording);
    sc_words_deinit(&line);
    if (error || sc_adb_run(&device->adb, SC_ARGV("pull", recording, path)))
        return error;
    device->keeps_folder = true;
    return sc_adb_error(&device->adb, "cannot pull the recording, which stays in %s on the device",
                        recording);
}
