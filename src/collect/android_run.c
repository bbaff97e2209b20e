#include "collect/android_run.h"

#include "base/lines.h"
#include "collect/app.h"
#include "platform/clock.h"

enum { POLL_MS = 100 };

#define CLOSED_APP                                                                                 \
    "the app is not debuggable or profileable; add <profileable android:shell=\"true\"/> "         \
    "to its manifest (Android 10 and later), or use a rooted device"

static const struct {
    const char *symptom;
    const char *remedy;
} known_failures[] = {
    {"debuggable", CLOSED_APP},
    {"profileable", CLOSED_APP},
    {"sched:sched_switch", "this device does not let the shell trace the scheduler; try --as-root"},
    {"tracepoint events is not supported",
     "this kernel cannot give a wait its stack; leave out --off-cpu"},
    {"perf_harden", "profiling is turned off; run 'adb shell setprop security.perf_harden 0'"},
    {"needs root", "this needs a rooted device; without one, record a debuggable app with -p"},
    {"Permission denied", "without root, only a debuggable or profileable app can be recorded; "
                          "name one with -p"},
};

// The device does the waiting, as a round trip through adb would lose the first moments.
static void add_waiting(sc_buffer *script, const sc_android_run *run)
{
    sc_buffer_add_text(script, "trap 'exit 130' INT; until p=$(");
    sc_words_quote(script, SC_ARGV("pidof", run->awaited));
    // A hold has its own watcher, from which frequent looks would only take the CPU.
    sc_buffer_add_text(script, run->hold.name ? "); do sleep 0.1; done; hold $p; "
                                              : "); do sleep 0.01; done; ");
}

// The script prints its pid, which becomes the recorder's, and then an empty line as that starts.
static sc_error *start(sc_device *device, sc_android_run *run, sc_subprocess *out)
{
    sc_buffer script = {0};
    if (run->hold.name)
        sc_hold_add_script(&script, device, &run->hold);
    sc_buffer_add_text(&script, "echo $$; ");
    if (run->awaited)
        add_waiting(&script, run);
    sc_buffer_add_text(&script, "echo; exec ");
    sc_words_quote(&script, sc_words_argv(&run->line));
    if (run->awaited)
        sc_buffer_add_text(&script, " -p \"${p// /,}\"");
    if (run->hold.is_told)
        sc_buffer_add_text(&script, " " SC_HOLD_READY_FD ">\"$ready_file\"");
    sc_error *error = sc_adb_start_as_root(&device->adb, sc_buffer_text(&script), out);
    sc_buffer_deinit(&script);
    return error;
}

// Takes a line off the output, to be freed. NULL if the script ends first, or `stop` becomes set.
static char *await_line(sc_subprocess *script, const volatile sig_atomic_t *stop)
{
    sc_span line;
    sc_span rest;
    for (bool ended = false; !sc_span_split(sc_buffer_span(&script->output), "\n", &line, &rest);
         ended = sc_subprocess_poll(script, POLL_MS))
        if (ended || (stop && *stop))
            return NULL;
    char *taken = sc_span_copy(sc_span_trim(line));
    memmove(script->output.items, rest.data, rest.size);
    script->output.count = rest.size;
    return taken;
}

static bool is_pid(const char *word)
{
    uint64_t pid;
    return word && sc_span_parse_u64(sc_span_of(word), &pid) && pid > 1;
}

// Whether the recorder is still to run, a moment from now.
static bool goes_on(const sc_device *device, sc_subprocess *recorder)
{
    return !*device->request->interrupted && !sc_subprocess_poll(recorder, POLL_MS);
}

static bool await_success(sc_device *device, sc_subprocess *recorder, const char *const *argv)
{
    while (!sc_adb_shell(&device->adb, argv))
        if (!goes_on(device, recorder))
            return false;
    return true;
}

// These looks come from here, and seldom: the recorder would write down every process that a loop
// on the device started.
static bool await_followed(sc_device *device, const sc_android_run *run, sc_subprocess *recorder)
{
    if (!await_success(device, recorder, SC_ARGV("test", "-e", run->recording)))
        return false;
    if (sc_adb_shell(&device->adb, SC_ARGV("pidof", run->followed))) {
        sc_log_message(device->request->log, SC_LOG_WARNING,
                       "%s: its start may not be recorded, as simpleperf was still getting ready; "
                       "start it once scorch says that it is waiting",
                       run->followed);
        return true;
    }
    sc_log_message(device->request->log, SC_LOG_NOTE,
                   "waiting for %s to start; if it is too brief to be noticed, Ctrl-C ends the "
                   "recording and keeps it",
                   run->followed);
    return await_success(device, recorder, SC_ARGV("pidof", run->followed));
}

// Returns when the recorder has ended, or should.
static sc_error *watch(sc_device *device, const sc_android_run *run, sc_subprocess *recorder)
{
    const sc_collect_request *request = device->request;
    SC_TRY(sc_app_launch(device));
    if (run->hold.name)
        sc_log_message(request->log, SC_LOG_NOTE, "waiting for %s to start; Ctrl-C gives up",
                       run->hold.name);
    char *sign = await_line(recorder, request->interrupted);
    if (!sign)
        return NULL;
    free(sign);
    if (run->followed && !await_followed(device, run, recorder))
        return NULL;
    sc_log_message(request->log, SC_LOG_NOTE, "recording on %s; Ctrl-C stops", device->adb.serial);
    uint64_t start_ms = sc_clock_ms();
    while (goes_on(device, recorder))
        if ((run->limit_s > 0 && (double)(sc_clock_ms() - start_ms) >= 1000 * run->limit_s) ||
            (run->followed && !sc_adb_shell(&device->adb, SC_ARGV("pidof", run->followed))))
            break;
    return NULL;
}

static sc_error *supervise(sc_device *device, const sc_android_run *run, sc_subprocess *recorder)
{
    char *pid = await_line(recorder, NULL);
    sc_error *error = NULL;
    if (is_pid(pid)) {
        error = watch(device, run, recorder);
        if (!sc_subprocess_poll(recorder, 0))
            sc_adb_shell_as_root(&device->adb, SC_ARGV("kill", "-INT", pid));
    }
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
        if (line.size)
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

sc_error *sc_android_run_recorder(sc_device *device, sc_android_run *run)
{
    sc_subprocess recorder;
    SC_TRY(start(device, run, &recorder));
    sc_error *error = supervise(device, run, &recorder);
    if (!error)
        error = judge(device, &recorder, run->recording);
    if (!error && run->hold.name)
        sc_hold_report(device, &run->hold);
    sc_subprocess_deinit(&recorder);
    return error;
}
