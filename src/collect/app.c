#include "collect/app.h"

#include "base/lines.h"

enum { CHECKS_BEFORE_KILLING = 8, CHECKS_BEFORE_GIVING_UP = 20 };

// Lines read "package:NAME versionCode:N", for every package whose name contains the one asked for.
static bool find_in_listing(sc_span listing, const char *package, uint64_t *out_version)
{
    sc_lines lines = sc_lines_of(listing);
    for (sc_span line; sc_lines_next(&lines, &line);) {
        sc_span_next_field(&line, ':');
        if (!sc_span_is(sc_span_next_word(&line), package))
            continue;
        sc_span_next_field(&line, ':');
        if (!sc_span_parse_u64(sc_span_next_word(&line), out_version))
            *out_version = 0;
        return true;
    }
    return false;
}

bool sc_app_find(sc_device *device, const char *package, uint64_t *out_version)
{
    sc_adb *adb = &device->adb;
    // Android 7 does not know the flag.
    if (!sc_adb_shell(adb, SC_ARGV("pm", "list", "packages", "--show-versioncode", package)))
        sc_adb_shell(adb, SC_ARGV("pm", "list", "packages", package));
    return find_in_listing(sc_span_of(sc_adb_reply(adb)), package, out_version);
}

bool sc_app_find_processes(sc_device *device, const char *name, sc_words *out_pids)
{
    sc_span rest = sc_span_of(sc_adb_ask(&device->adb, SC_ARGV("pidof", name)));
    for (uint64_t pid; sc_span_parse_u64(sc_span_next_word(&rest), &pid);)
        sc_words_printf(out_pids, "%ju", (uintmax_t)pid);
    return out_pids->list.count > 0;
}

sc_process_names sc_process_names_of(const char *name)
{
    enum { KERNEL_NAME_SIZE = 15 };
    sc_span whole = sc_span_base_name(sc_span_of(name));
    sc_span head = sc_span_head(whole, KERNEL_NAME_SIZE);
    return (sc_process_names){whole, head, sc_span_skip(whole, whole.size - head.size)};
}

bool sc_app_allows_profiling(sc_device *device)
{
    sc_adb *adb = &device->adb;
    const char *package = device->request->target.app;
    if (sc_adb_shell(adb, SC_ARGV("run-as", package, "true")))
        return true;
    if (device->release >= SC_ANDROID_12) {
        const char *type =
            sc_adb_ask(adb, SC_ARGV("simpleperf_app_runner", package, "--show-app-type"));
        return strcmp(type, "profileable") == 0 || strcmp(type, "debuggable") == 0;
    }
    if (device->release < SC_ANDROID_10)
        return false;
    // This runner cannot be asked, but if it lets simpleperf start, that finds nothing to count.
    sc_adb_shell(adb, SC_ARGV("simpleperf_app_runner", package, "stat"));
    return sc_span_contains(sc_buffer_span(&adb->last.errors), "No threads to monitor");
}

void sc_app_find_apks(sc_device *device, const char *package, sc_words *out_paths)
{
    sc_lines lines =
        sc_lines_of(sc_span_of(sc_adb_ask(&device->adb, SC_ARGV("pm", "path", package))));
    for (sc_span line; sc_lines_next(&lines, &line);)
        if (sc_span_is(sc_span_next_field(&line, ':'), "package") &&
            !sc_span_contains(sc_span_base_name(line), "config."))
            sc_words_printf(out_paths, "%.*s", SC_SPAN_ARGS(line));
}

// The processes of Android's user N run as "uN_...".
static bool belongs_to_other_user(sc_device *device, const char *pid)
{
    uint64_t current;
    uint64_t owner;
    if (!sc_span_parse_u64(sc_span_of(sc_adb_ask(&device->adb, SC_ARGV("am", "get-current-user"))),
                           &current))
        return false;
    sc_span rest = sc_span_of(sc_adb_ask(&device->adb, SC_ARGV("ps", "-p", pid, "-o", "USER")));
    sc_span_next_word(&rest); // The heading.
    sc_span name = sc_span_next_word(&rest);
    sc_span number = sc_span_skip(sc_span_next_field(&name, '_'), 1);
    return sc_span_parse_u64(number, &owner) && owner != current;
}

// The pid of the current user's copy of the app, to be freed, or NULL.
static char *find_own_process(sc_device *device)
{
    sc_words pids = {0};
    char *found = NULL;
    sc_app_find_processes(device, device->request->target.app, &pids);
    for (size_t i = 0; i < pids.list.count && !found; i++)
        if (!belongs_to_other_user(device, pids.list.items[i]))
            found = sc_format("%s", pids.list.items[i]);
    sc_words_deinit(&pids);
    return found;
}

static sc_error *stop(sc_device *device)
{
    const char *package = device->request->target.app;
    sc_adb_shell(&device->adb, SC_ARGV("am", "force-stop", package));
    for (int check = 0; check < CHECKS_BEFORE_GIVING_UP; check++) {
        char *pid = find_own_process(device);
        if (!pid)
            return NULL;
        if (check == CHECKS_BEFORE_KILLING)
            sc_adb_shell_as_root(&device->adb, sc_adb_has_root(&device->adb)
                                                   ? SC_ARGV("kill", "-9", pid)
                                                   : SC_ARGV("run-as", package, "kill", "-9", pid));
        free(pid);
        SC_TRY(sc_device_pause(device));
    }
    return sc_error_create(SC_ERROR_SYSTEM, "%s: cannot stop the app; close it on the device",
                           package);
}

static sc_error *compile(sc_device *device)
{
    static const char property[] = "debug.generate-debug-info";
    const char *package = device->request->target.app;
    sc_device_preserve(device, property);
    if (sc_adb_shell(&device->adb, SC_ARGV("setprop", property, "true")) &&
        sc_adb_shell(&device->adb,
                     SC_ARGV("cmd", "package", "compile", "-f", "-m", "speed", package)))
        return NULL;
    return sc_adb_error(&device->adb, "%s: cannot compile the app", package);
}

bool sc_app_is_launched(const sc_app_start *start)
{
    return start->launch || start->activity || start->test;
}

sc_error *sc_app_prepare(sc_device *device)
{
    const sc_collect_request *request = device->request;
    if (sc_app_is_launched(&request->app_start) || request->app_start.compile_java_code)
        SC_TRY(stop(device));
    if (request->app_start.compile_java_code)
        SC_TRY(compile(device));
    sc_words pids = {0};
    if (!sc_app_is_launched(&request->app_start) &&
        !sc_app_find_processes(device, request->target.app, &pids))
        sc_log_message(request->log, SC_LOG_NOTE,
                       "%s is not running; start it on the device, or use --launch",
                       request->target.app);
    sc_words_deinit(&pids);
    return NULL;
}

sc_error *sc_app_launch(sc_device *device)
{
    const char *package = device->request->target.app;
    const sc_app_start *start = &device->request->app_start;
    if (!sc_app_is_launched(start))
        return NULL;
    sc_words line = {0};
    if (start->activity) {
        sc_words_add(&line, SC_ARGV("am", "start", "-n"));
        sc_words_printf(&line, "%s/%s", package, start->activity);
    } else if (start->test) {
        sc_words_add(&line, SC_ARGV("am", "instrument", "-e", "class", start->test));
        sc_words_printf(&line, "%s/androidx.test.runner.AndroidJUnitRunner", package);
    } else {
        sc_words_add(&line, SC_ARGV("monkey", "-p", package, "1"));
    }
    // The status of `am` is 0 even when there is no such activity.
    bool started = sc_adb_shell(&device->adb, sc_words_argv(&line)) &&
                   !sc_span_contains(sc_buffer_span(&device->adb.last.errors), "Error");
    sc_words_deinit(&line);
    return started ? NULL : sc_adb_error(&device->adb, "%s: cannot start the app", package);
}
