#include "collect/adb.h"

#include "base/file.h"
#include "base/lines.h"
#include "platform/clock.h"
#include "platform/environment.h"

enum { RECONNECT_MS = 60000, POLL_MS = 100 };

static const char *setting(const char *name)
{
    const char *value = sc_os_variable(name);
    return value && *value ? value : NULL;
}

char *sc_android_sdk_folder(void)
{
    const char *folder = setting("ANDROID_HOME");
    if (!folder)
        folder = setting("ANDROID_SDK_ROOT");
    if (folder)
        return sc_format("%s", folder);
    folder = setting(SC_OS_SDK_VARIABLE);
    return sc_format("%s/" SC_OS_SDK_FOLDER, folder ? folder : "");
}

char *sc_adb_find(void)
{
    char *path = sc_subprocess_find("adb");
    if (path)
        return path;
    char *sdk = sc_android_sdk_folder();
    path = sc_format("%s/platform-tools/adb" SC_OS_PROGRAM_SUFFIX, sdk);
    free(sdk);
    if (sc_file_is_regular(path))
        return path;
    free(path);
    return NULL;
}

static sc_error *check_state(const char *serial, sc_span state)
{
    if (sc_span_is(state, "device"))
        return NULL;
    const char *remedy = "reconnect it, or run 'adb reconnect'";
    if (sc_span_is(state, "unauthorized"))
        remedy = "unlock it and allow USB debugging when it asks";
    if (sc_span_starts_with(state, "no permissions"))
        remedy = "install the udev rules (apt install android-sdk-platform-tools-common)";
    return sc_error_create(SC_ERROR_SYSTEM, "device %s: %.*s; %s", serial, SC_SPAN_ARGS(state),
                           remedy);
}

static sc_error *no_single_device(const char *wanted, sc_buffer *attached)
{
    if (!attached->count)
        return sc_error_create(SC_ERROR_SYSTEM,
                               "no device is attached; connect one with USB debugging turned on, "
                               "or use --local to record this machine");
    if (wanted)
        return sc_error_create(SC_ERROR_SYSTEM, "no device is called %s; give --serial one of: %s",
                               wanted, sc_buffer_text(attached));
    return sc_error_create(SC_ERROR_SYSTEM,
                           "several devices are attached; choose with --serial among: %s",
                           sc_buffer_text(attached));
}

static sc_error *list_devices(sc_adb *adb)
{
    SC_TRY(
        sc_subprocess_run(SC_ARGV(adb->program, "devices"), SC_SUBPROCESS_OWN_GROUP, &adb->last));
    return adb->last.status ? sc_adb_error(adb, "adb cannot list the devices") : NULL;
}

static sc_error *choose_device(sc_adb *adb, const char *wanted)
{
    SC_TRY(list_devices(adb));
    sc_buffer attached = {0};
    size_t matches = 0;
    sc_span chosen_state = {0};
    sc_lines lines = sc_lines_of(sc_buffer_span(&adb->last.output));
    for (sc_span line, serial, state; sc_lines_next(&lines, &line);) {
        if (!sc_span_split(line, "\t", &serial, &state))
            continue;
        sc_buffer_printf(&attached, "%s%.*s", attached.count ? ", " : "", SC_SPAN_ARGS(serial));
        if ((!wanted || sc_span_is(serial, wanted)) && matches++ == 0) {
            adb->serial = sc_span_copy(serial);
            chosen_state = state;
        }
    }
    sc_error *error =
        matches == 1 ? check_state(adb->serial, chosen_state) : no_single_device(wanted, &attached);
    sc_buffer_deinit(&attached);
    return error;
}

bool sc_adb_expects_device(void)
{
    if (setting("ANDROID_SERIAL"))
        return true;
    sc_adb adb = {.program = sc_adb_find()};
    if (adb.program)
        sc_error_destroy(list_devices(&adb));
    bool is_attached = sc_span_contains(sc_buffer_span(&adb.last.output), "\t");
    sc_adb_deinit(&adb);
    return is_attached;
}

sc_error *sc_adb_init(sc_adb *adb, const char *serial)
{
    *adb = (sc_adb){.program = sc_adb_find()};
    if (!adb->program)
        return sc_error_create(
            SC_ERROR_SYSTEM,
            "adb: not found in PATH or the Android SDK; install it (" SC_OS_ADB_SOURCE
            ") or set ANDROID_HOME, or use --local to record this machine");
    sc_error *error = choose_device(adb, serial ? serial : setting("ANDROID_SERIAL"));
    if (error)
        sc_adb_deinit(adb);
    return error;
}

void sc_adb_deinit(sc_adb *adb)
{
    free(adb->program);
    free(adb->serial);
    sc_subprocess_deinit(&adb->last);
    *adb = (sc_adb){0};
}

static sc_error *start(const sc_adb *adb, const char *const *argv, sc_subprocess *out)
{
    sc_words line = {0};
    sc_words_add(&line, SC_ARGV(adb->program, "-s", adb->serial));
    sc_words_add(&line, argv);
    sc_error *error = sc_subprocess_start(sc_words_argv(&line), SC_SUBPROCESS_OWN_GROUP, out);
    sc_words_deinit(&line);
    return error;
}

// A failure to start counts as the command's own. `argv` may point into the previous reply.
static void start_next(sc_adb *adb, const char *const *argv)
{
    sc_subprocess next = {.status = EXIT_FAILURE};
    sc_error *error = start(adb, argv, &next);
    if (error)
        sc_buffer_add_text(&next.errors, error->message);
    sc_error_destroy(error);
    sc_subprocess_deinit(&adb->last);
    adb->last = next;
}

bool sc_adb_run(sc_adb *adb, const char *const *argv)
{
    start_next(adb, argv);
    sc_subprocess_wait(&adb->last);
    return adb->last.status == 0;
}

bool sc_adb_reconnect(sc_adb *adb)
{
    start_next(adb, SC_ARGV("wait-for-device"));
    uint64_t deadline = sc_clock_ms() + RECONNECT_MS;
    while (!sc_subprocess_poll(&adb->last, POLL_MS))
        if (sc_clock_ms() > deadline)
            sc_os_kill(adb->last.id);
    return adb->last.status == 0;
}

static bool run_script(sc_adb *adb, sc_buffer *script)
{
    bool succeeded = sc_adb_run(adb, SC_ARGV("shell", sc_buffer_text(script)));
    sc_buffer_deinit(script);
    return succeeded;
}

bool sc_adb_shell(sc_adb *adb, const char *const *argv)
{
    sc_buffer script = {0};
    sc_words_quote(&script, argv);
    return run_script(adb, &script);
}

static sc_buffer through_su(const sc_adb *adb, const char *script)
{
    sc_buffer wrapped = {0};
    if (adb->su == SC_SU_DASH_C)
        sc_words_quote(&wrapped, SC_ARGV("su", "-c", script));
    else if (adb->su == SC_SU_AOSP)
        sc_words_quote(&wrapped, SC_ARGV("su", "0", "sh", "-c", script));
    else
        sc_buffer_add_text(&wrapped, script);
    return wrapped;
}

static bool run_script_as_root(sc_adb *adb, sc_buffer *script)
{
    sc_buffer wrapped = through_su(adb, sc_buffer_text(script));
    sc_buffer_deinit(script);
    return run_script(adb, &wrapped);
}

bool sc_adb_shell_as_root(sc_adb *adb, const char *const *argv)
{
    sc_buffer script = {0};
    sc_words_quote(&script, argv);
    return run_script_as_root(adb, &script);
}

bool sc_adb_write_as_root(sc_adb *adb, const char *path, const char *text)
{
    sc_buffer script = {0};
    sc_words_quote(&script, SC_ARGV("echo", text));
    sc_buffer_add_text(&script, " > ");
    sc_words_quote(&script, SC_ARGV(path));
    return run_script_as_root(adb, &script);
}

bool sc_adb_hand_over(sc_adb *adb, const char *path)
{
    return adb->su <= SC_SU_NONE ||
           sc_adb_shell_as_root(adb, SC_ARGV("chown", "shell:shell", path));
}

sc_error *sc_adb_start_as_root(const sc_adb *adb, const char *script, sc_subprocess *out)
{
    sc_buffer wrapped = through_su(adb, script);
    sc_error *error = start(adb, SC_ARGV("shell", sc_buffer_text(&wrapped)), out);
    sc_buffer_deinit(&wrapped);
    return error;
}

const char *sc_adb_reply(sc_adb *adb)
{
    sc_buffer *output = &adb->last.output;
    sc_span reply = sc_span_trim(sc_buffer_span(output));
    if (reply.size)
        memmove(output->items, reply.data, reply.size);
    output->count = reply.size;
    return sc_buffer_text(output);
}

const char *sc_adb_ask(sc_adb *adb, const char *const *argv)
{
    return sc_adb_shell(adb, argv) ? sc_adb_reply(adb) : "";
}

sc_error *sc_adb_error(const sc_adb *adb, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *subject = sc_vformat(format, arguments);
    va_end(arguments);
    char *complaint = sc_subprocess_complaint(&adb->last);
    sc_error *error = sc_error_create(SC_ERROR_SYSTEM, "%s: %s", subject, complaint);
    free(subject);
    free(complaint);
    return error;
}
