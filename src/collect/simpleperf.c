#include "collect/simpleperf.h"

#include "base/file.h"
#include "collect/ndk.h"
#include "collect/sampling.h"
#include "collect/shelf.h"

#define OLDER_NDK "name an older NDK's with --ndk-path, as newer ones need Android 10 or 12"

// What each release added to `simpleperf help record`, newest first.
static const struct {
    const char *option;
    sc_android_release release;
} landmarks[] = {
    {"\n-z", SC_ANDROID_16},          {"--add-meta-info", SC_ANDROID_12},
    {"--trace-offcpu", SC_ANDROID_9}, {"--app ", SC_ANDROID_8_1},
    {"--duration", SC_ANDROID_8},
};

// False if it does not run there.
static bool examine(sc_device *device, const char *program, sc_simpleperf *out)
{
    if (!sc_adb_shell(&device->adb, SC_ARGV(program, "help", "record")))
        return false;
    *out = (sc_simpleperf){program, SC_ANDROID_7};
    for (size_t i = SC_COUNT(landmarks); i-- > 0;)
        if (strstr(sc_adb_reply(&device->adb), landmarks[i].option))
            out->release = landmarks[i].release;
    return true;
}

static sc_error *push(sc_device *device, const char *source, sc_simpleperf *out)
{
    if (!sc_file_is_regular(source))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "%s: no such file; check --simpleperf or --ndk-path", source);
    SC_TRY(sc_shelf_stock(device, SC_SHELF "/bin", &(sc_shelved_file){source, "simpleperf"}, 1));
    if (examine(device, SC_SHELF "/bin/simpleperf", out))
        return NULL;
    char *complaint = sc_subprocess_complaint(&device->adb.last);
    sc_error *error = sc_error_create(
        SC_ERROR_UNSUPPORTED, "%s: does not run on this device (%s); %s", source, complaint,
        device->release < SC_ANDROID_12 ? OLDER_NDK : "leave it out, to use the device's own");
    free(complaint);
    return error;
}

// Takes the first that runs. The one on the shelf is taken to be of the last search.
static sc_error *push_one_of(sc_device *device, const sc_text_list *sources, sc_simpleperf *out)
{
    if (sources->count > 1 && examine(device, SC_SHELF "/bin/simpleperf", out))
        return NULL;
    sc_error *error = push(device, sources->items[0], out);
    for (size_t i = 1; error && i < sources->count; i++) {
        sc_error_destroy(error);
        error = push(device, sources->items[i], out);
    }
    return error;
}

static sc_error *use_leftover(sc_device *device, sc_simpleperf *out)
{
    if (examine(device, SC_SHELF "/bin/simpleperf", out) ||
        examine(device, SC_DEVICE_TMP "/simpleperf", out))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM,
                           "device %s: has no simpleperf; name one for %s with --simpleperf PATH "
                           "or --ndk-path DIR%s",
                           device->adb.serial, sc_arch_name(device->arch),
                           device->request->device.skip_push ? ", and leave out -sb" : "");
}

static sc_error *provide(sc_device *device, sc_words *sources, sc_simpleperf *out)
{
    const sc_device_options *options = &device->request->device;
    bool may_push = !options->skip_push;
    if (may_push && options->simpleperf)
        return push(device, options->simpleperf, out);
    if (may_push && options->ndk_path) {
        sc_ndk_add_simpleperf(sources, options->ndk_path, device->arch);
        return push(device, sources->list.items[0], out);
    }
    if (sc_adb_shell(&device->adb, SC_ARGV("which", "simpleperf"))) {
        *out = (sc_simpleperf){"simpleperf", device->release};
        return NULL;
    }
    if (may_push)
        sc_ndk_add_installed(sources, device->arch);
    return sources->list.count ? push_one_of(device, &sources->list, out)
                               : use_leftover(device, out);
}

sc_error *sc_simpleperf_provide(sc_device *device, sc_simpleperf *out)
{
    sc_words sources = {0};
    sc_error *error = provide(device, &sources, out);
    sc_words_deinit(&sources);
    return error;
}

static sc_error *too_old(const char *what)
{
    return sc_error_create(SC_ERROR_UNSUPPORTED,
                           "%s: this device's simpleperf cannot do that; it takes that of Android "
                           "9 or later, or an NDK's, named with --ndk-path",
                           what);
}

static bool is_one_clock(const sc_sampling *sampling)
{
    sc_span names = sc_sampling_event(sampling, 0).names;
    return sampling->events.count == 1 && !sc_span_contains(names, ",") &&
           (sc_span_starts_with(names, "cpu-clock") || sc_span_starts_with(names, "task-clock"));
}

static sc_error *check(sc_simpleperf simpleperf, const sc_sampling *sampling)
{
    if (sampling->off_cpu && simpleperf.release < SC_ANDROID_9)
        return too_old("--off-cpu");
    if (sc_sampling_mixes_rates(sampling) && simpleperf.release < SC_ANDROID_9)
        return too_old("a rate for each event");
    if (sampling->off_cpu && sampling->events.count && !is_one_clock(sampling))
        return sc_error_create(SC_ERROR_USAGE,
                               "on a device, --off-cpu takes one event: task-clock or cpu-clock");
    return NULL;
}

// NULL if they can be recorded.
static const char *obstacle_to_wakers(sc_device *device, sc_simpleperf simpleperf,
                                      const sc_sampling *sampling)
{
    // Only for root does simpleperf keep a tracepoint's fields, which say who is woken.
    if (!sc_adb_has_root(&device->adb))
        return "needs root; on a rooted device, add --as-root";
    // The tracepoints' rate would become that of the events in there.
    if (sampling->options)
        return "needs events of scorch's choice; leave out -r";
    if (sampling->events.count && sc_span_contains(sc_sampling_event(sampling, 0).names, ":"))
        return "needs a clock that never stops; leave out the event's modifier";
    if (!sc_adb_shell_as_root(
            &device->adb, SC_ARGV(simpleperf.program, "stat", "-e", SC_WAIT_TRACEPOINTS, "true")))
        return "needs the tracepoint sched:sched_waking, which this device does not offer";
    return NULL;
}

// From Android 12 on, --trace-offcpu allows no event but one clock. So with wakers the tracepoints
// are named instead, and the clock must run in the kernel too, as its samples then time the waits.
static void add_events_with_waits(sc_words *line, sc_device *device, sc_simpleperf simpleperf,
                                  sc_sampling sampling)
{
    const char *obstacle = obstacle_to_wakers(device, simpleperf, &sampling);
    const char *clock = obstacle ? "task-clock:u" : "task-clock";
    if (!sampling.events.count && !sampling.options)
        sampling.events = (sc_text_list){&clock, 1};
    sc_sampling_add_events(line, &sampling, "-f");
    sc_words_add(line, obstacle ? SC_ARGV("--trace-offcpu")
                                : SC_ARGV("-c", "1", "-e", SC_WAIT_TRACEPOINTS));
    if (obstacle)
        sc_log_message(device->request->log, SC_LOG_NOTE,
                       "what ends each wait is not recorded, as that %s", obstacle);
}

sc_error *sc_simpleperf_add_sampling(sc_words *line, sc_device *device, sc_simpleperf simpleperf,
                                     sc_sampling sampling)
{
    const sc_collect_request *request = device->request;
    SC_TRY(check(simpleperf, &sampling));
    SC_TRY(sc_sampling_add_options(line, &sampling));
    if (sampling.off_cpu)
        add_events_with_waits(line, device, simpleperf, sampling);
    else
        sc_sampling_add_events(line, &sampling, "-f");
    sc_sampling_add_call_graph(line, &sampling, SC_ARGV("-g"));
    if (sampling.compress && simpleperf.release >= SC_ANDROID_16)
        sc_words_add(line, SC_ARGV("-z"));
    else if (sampling.compress)
        sc_log_message(request->log, SC_LOG_WARNING,
                       "-z is left out: simpleperf compresses only from Android 16 on");
    if (sampling.duration_s > 0) {
        sc_words_printf(line, "--duration");
        sc_words_printf(line, "%.9g", sampling.duration_s);
    }
    // Later ones store the symbols unasked, and earlier ones cannot.
    if (simpleperf.release == SC_ANDROID_8)
        sc_words_add(line, SC_ARGV("--dump-symbols"));
    // That is the default, and Android 7 does not know the word.
    if (strcmp(request->log_level, "info") != 0)
        sc_words_add(line, SC_ARGV("--log", request->log_level));
    return NULL;
}
