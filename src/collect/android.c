#include "collect/android.h"

#include "base/regex.h"
#include "collect/android_run.h"
#include "collect/app.h"
#include "collect/simpleperf.h"
#include "recording/excerpt.h"

// simpleperf sets these for itself, and leaves them set.
static const char *const recorder_properties[] = {
    "security.perf_harden",
    "debug.perf_event_max_sample_rate",
    "debug.perf_cpu_time_max_percent",
    "debug.perf_event_mlock_kb",
};

// What is learnt about the device and the target before the recorder starts.
typedef struct {
    sc_device *device;
    sc_simpleperf simpleperf;
    const char *package; // The target, if it is an installed app.
    uint64_t version_code;
    sc_words pids; // Of the process that is named as the target, if it runs.
    sc_android_run run;
} plan;

static sc_error *find_target(plan *p)
{
    const sc_collect_request *request = p->device->request;
    const char *name = request->target.app;
    if (request->target.process_name)
        sc_app_find_processes(p->device, request->target.process_name, &p->pids);
    if (!name)
        return NULL;
    if (sc_app_find(p->device, name, &p->version_code)) {
        p->package = name;
        return NULL;
    }
    const sc_app_start *start = &request->app_start;
    bool needs_package = sc_app_is_launched(start) || start->compile_java_code;
    if (!needs_package && sc_app_find_processes(p->device, name, &p->pids))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM,
                           "%s: not an installed package%s; see 'adb shell pm list packages'", name,
                           needs_package ? "" : " or a running process");
}

// The shell may record just those processes that it may signal: its own.
static bool are_all_ours(sc_device *device, const sc_text_list *ids)
{
    sc_words line = {0};
    sc_words_add(&line, SC_ARGV("kill", "-0"));
    for (size_t i = 0; i < ids->count; i++)
        for (sc_span rest = sc_span_of(ids->items[i]); rest.size;) {
            sc_span id = sc_span_next_field(&rest, ',');
            sc_words_printf(&line, "%.*s", SC_SPAN_ARGS(id));
        }
    bool are_ours = !ids->count || sc_adb_shell(&device->adb, sc_words_argv(&line));
    sc_words_deinit(&line);
    return are_ours;
}

static bool needs_root(plan *p)
{
    sc_device *device = p->device;
    const sc_target *target = &device->request->target;
    if (device->request->device.wants_root || target->system_wide)
        return true;
    if (p->package)
        return p->simpleperf.release < SC_ANDROID_8_1 || !sc_app_allows_profiling(device);
    // Whose a process will be is not known before it starts.
    if (target->process_name && !p->pids.list.count)
        return true;
    return !are_all_ours(device, &p->pids.list) || !are_all_ours(device, &target->pids) ||
           !are_all_ours(device, &target->tids);
}

static sc_error *choose_user(plan *p)
{
    sc_device *device = p->device;
    if (sc_adb_has_root(&device->adb) || (needs_root(p) && sc_device_get_root(device))) {
        // As root, simpleperf lifts these limits for everyone.
        sc_device_preserve_setting(device, "/proc/sys/kernel/perf_event_paranoid");
        sc_device_preserve_setting(device, "/proc/sys/kernel/kptr_restrict");
        return NULL;
    }
    if (device->request->device.wants_root)
        return sc_error_create(SC_ERROR_SYSTEM,
                               "device %s: gives no root, by su or 'adb root'; leave out --as-root",
                               device->adb.serial);
    if (p->package && p->simpleperf.release < SC_ANDROID_8_1)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "device %s: its simpleperf needs root to record an app; name an "
                               "NDK's with --ndk-path",
                               device->adb.serial);
    // A pushed simpleperf may hand an app over to the device's own, with all the options.
    if (p->package && device->release >= SC_ANDROID_10 && device->release < p->simpleperf.release)
        p->simpleperf.release = device->release;
    return NULL;
}

static sc_error *add_symbols(plan *p, const sc_libraries *libraries)
{
    if (p->simpleperf.release < SC_ANDROID_8)
        return NULL;
    const char *symfs;
    SC_TRY(sc_libraries_push(libraries, p->device, &symfs));
    if (symfs)
        sc_words_add(&p->run.line, SC_ARGV("--symfs", symfs));
    return NULL;
}

static sc_error *add_package(plan *p)
{
    sc_words *line = &p->run.line;
    if (p->simpleperf.release < SC_ANDROID_8_1)
        p->run.awaited = p->package;
    else
        sc_words_add(line, SC_ARGV("--app", p->package));
    if (p->version_code && p->simpleperf.release >= SC_ANDROID_12) {
        sc_words_printf(line, "--add-meta-info");
        sc_words_printf(line, "app_versioncode=%ju", (uintmax_t)p->version_code);
    }
    return sc_app_prepare(p->device);
}

// Only a recorder that watches all CPUs can be ready before its target exists. Waits rule that out:
// saving a stack at every switch on the device would slow all of it, and so lengthen them.
static bool can_start_first(const plan *p)
{
    const sc_collect_request *request = p->device->request;
    return request->target.process_name && !p->pids.list.count && !request->sampling.off_cpu &&
           sc_adb_has_root(&p->device->adb);
}

// simpleperf's own filter would lose a program's children, and all that follows when it renames its
// main thread, as Binder's services do. So the other processes are dropped after the pull.
static void add_followed(plan *p)
{
    p->run.followed = p->device->request->target.process_name;
    sc_words_add(&p->run.line, SC_ARGV("-a"));
}

// The recording appears once the events are open, but before the program's mappings are read. A
// brief program would be gone by then, so a simpleperf that can tell when it is ready is asked to.
static void add_held(plan *p)
{
    p->run.awaited = p->device->request->target.process_name;
    p->run.hold = (sc_hold){p->run.awaited, p->run.recording};
    if (p->simpleperf.release < SC_ANDROID_8_1)
        return;
    p->run.hold.ready_file = sc_device_path(p->device, "ready");
    p->run.hold.is_told = true;
    sc_words_add(&p->run.line, SC_ARGV("--start_profiling_fd", SC_HOLD_READY_FD));
}

static sc_error *add_target(plan *p)
{
    const sc_collect_request *request = p->device->request;
    const sc_target *target = &request->target;
    sc_words *line = &p->run.line;
    if (p->package)
        return add_package(p);
    if (target->command)
        return sc_words_add_line(line, target->command);
    if (can_start_first(p))
        add_followed(p);
    else if (target->process_name && !p->pids.list.count)
        add_held(p);
    if (target->system_wide)
        sc_words_add(line, SC_ARGV("-a"));
    sc_words_add_list(line, "-p", p->pids.list.count ? &p->pids.list : &target->pids);
    sc_words_add_list(line, "-t", &target->tids);
    return NULL;
}

static sc_error *prepare(plan *p, const sc_libraries *libraries)
{
    sc_device *device = p->device;
    const sc_collect_request *request = device->request;
    // Even `simpleperf help` sets the first of them.
    for (size_t i = 0; i < SC_COUNT(recorder_properties); i++)
        sc_device_preserve(device, recorder_properties[i]);
    SC_TRY(sc_simpleperf_provide(device, &p->simpleperf));
    SC_TRY(find_target(p));
    SC_TRY(choose_user(p));
    sc_words_add(&p->run.line, SC_ARGV(p->simpleperf.program, "record", "-o", p->run.recording));
    sc_sampling passed_on = request->sampling;
    if (p->simpleperf.release < SC_ANDROID_8 || can_start_first(p)) {
        p->run.limit_s = request->sampling.duration_s;
        passed_on.duration_s = 0;
    }
    if (passed_on.compress && can_start_first(p)) {
        passed_on.compress = false;
        sc_log_message(
            request->log, SC_LOG_WARNING,
            "-z is left out, as other processes' samples must be cut from the recording");
    }
    SC_TRY(sc_simpleperf_add_sampling(&p->run.line, device, p->simpleperf, passed_on));
    SC_TRY(add_symbols(p, libraries));
    SC_TRY(add_target(p));
    return sc_device_check_interruption(device);
}

static sc_error *pull(sc_device *device, const char *recording, const char *path)
{
    char *operand = sc_subprocess_operand(path);
    bool is_pulled = sc_adb_hand_over(&device->adb, recording) &&
                     sc_adb_run(&device->adb, SC_ARGV("pull", recording, operand));
    free(operand);
    if (is_pulled)
        return NULL;
    device->keeps_folder = true;
    return sc_adb_error(&device->adb, "cannot pull the recording, which stays in %s on the device",
                        recording);
}

// simpleperf knows a process by its program's name, from Android 10 to 13 with the folder; before
// that, or once it has gone, by the kernel's.
static void add_name_pattern(sc_buffer *pattern, const char *name)
{
    sc_process_names names = sc_process_names_of(name);
    sc_buffer_add_text(pattern, "(^|/)");
    sc_regex_add_literal(pattern, names.whole);
    sc_buffer_add_text(pattern, "$|");
    sc_regex_add_whole(pattern, names.head);
    sc_buffer_add_char(pattern, '|');
    sc_regex_add_whole(pattern, names.tail);
}

// A recording that cannot be cut down is still worth having.
static void drop_other_processes(plan *p, const char *path)
{
    sc_buffer pattern = {0};
    add_name_pattern(&pattern, p->run.followed);
    sc_error *error = sc_excerpt_keep_processes(path, sc_buffer_text(&pattern));
    sc_buffer_deinit(&pattern);
    if (error)
        sc_log_message(
            p->device->request->log, SC_LOG_WARNING,
            "cannot pick out %s (%s), so the recording keeps the samples of all processes; "
            "list them with `scorch report --sort comm,pid`",
            p->run.followed, error->message);
    sc_error_destroy(error);
}

sc_error *sc_android_record(sc_device *device, const sc_libraries *libraries, const char *path)
{
    plan p = {device, .run.recording = sc_device_path(device, "perf.data")};
    sc_error *error = prepare(&p, libraries);
    if (!error)
        error = sc_android_run_recorder(device, &p.run);
    if (!error)
        error = pull(device, p.run.recording, path);
    if (!error && p.run.followed)
        drop_other_processes(&p, path);
    sc_words_deinit(&p.run.line);
    sc_words_deinit(&p.pids);
    return error;
}
