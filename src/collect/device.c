#include "collect/device.h"

#include <inttypes.h>

#include "collect/root.h"
#include "platform/clock.h"
#include "platform/environment.h"

enum { PAUSE_MS = 250 };

sc_error *sc_device_check_interruption(const sc_device *device)
{
    if (!*device->request->interrupted)
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM, "interrupted before anything was recorded");
}

sc_error *sc_device_pause(const sc_device *device)
{
    sc_sleep_ms(PAUSE_MS);
    return sc_device_check_interruption(device);
}

static const char *property_of(sc_device *device, const char *name)
{
    return sc_adb_ask(&device->adb, SC_ARGV("getprop", name));
}

static sc_android_release parse_release(sc_span text)
{
    uint64_t major;
    // A preview has letters instead.
    if (!sc_span_parse_u64(sc_span_next_field(&text, '.'), &major) || major > SC_ANDROID_16 / 10)
        return SC_ANDROID_16;
    return (sc_android_release)(10 * major + sc_span_starts_with(text, "1"));
}

static sc_error *identify(sc_device *device)
{
    sc_adb *adb = &device->adb;
    if (!sc_root_read_user(adb))
        return sc_adb_error(adb, "device %s: its shell does not answer", adb->serial);
    device->was_root = adb->is_root;
    const char *release = property_of(device, "ro.build.version.release");
    device->release = parse_release(sc_span_of(release));
    if (device->release < SC_ANDROID_7)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "device %s: runs Android %s; recording needs 7 or later",
                               adb->serial, release);
    device->arch = sc_arch_of_machine(sc_span_of(sc_adb_ask(adb, SC_ARGV("uname", "-m"))));
    return NULL;
}

static void restart_adbd(sc_device *device, bool as_root)
{
    sc_root_restart_adbd(&device->adb, as_root);
    if (device->adb.is_root == as_root)
        sc_log_message(device->request->log, SC_LOG_NOTE,
                       "restarted adbd %s root, which drops debuggers and port forwards",
                       as_root ? "as" : "without");
}

bool sc_device_try_su(sc_device *device)
{
    return !device->request->device.disable_root && sc_root_try_su(&device->adb);
}

bool sc_device_get_root(sc_device *device)
{
    if (!sc_device_try_su(device) && !device->request->device.disable_root &&
        strcmp(property_of(device, "ro.build.type"), "user") != 0)
        restart_adbd(device, true);
    return sc_adb_has_root(&device->adb);
}

static sc_error *create_folder(sc_device *device)
{
    char *folder =
        sc_format(SC_DEVICE_TMP "/scorch-%u-%" PRIu64, sc_os_process_id(), sc_clock_ms());
    if (!sc_adb_shell(&device->adb, SC_ARGV("mkdir", "-m", "755", folder))) {
        free(folder);
        return sc_adb_error(&device->adb, "device %s: cannot write to " SC_DEVICE_TMP,
                            device->adb.serial);
    }
    device->folder = folder;
    return NULL;
}

static sc_error *borrow(sc_device *device)
{
    SC_TRY(sc_adb_init(&device->adb, device->request->device.serial));
    SC_TRY(identify(device));
    if (device->adb.is_root && device->request->device.disable_root)
        restart_adbd(device, false);
    return create_folder(device);
}

sc_error *sc_device_open(const sc_collect_request *request, sc_device **out)
{
    sc_device *device = SC_NEW(sc_device);
    device->request = request;
    sc_error *error = borrow(device);
    if (error)
        sc_device_close(device);
    else
        *out = device;
    return error;
}

const char *sc_device_path(sc_device *device, const char *name)
{
    sc_words_printf(&device->paths, "%s/%s", device->folder, name);
    return device->paths.list.items[device->paths.list.count - 1];
}

void sc_device_preserve(sc_device *device, const char *property)
{
    if (sc_adb_shell(&device->adb, SC_ARGV("getprop", property)))
        sc_words_add(&device->properties, SC_ARGV(property, sc_adb_reply(&device->adb)));
}

const char *sc_device_read(sc_device *device, const char *path)
{
    return sc_adb_shell_as_root(&device->adb, SC_ARGV("cat", path)) ? sc_adb_reply(&device->adb)
                                                                    : "";
}

void sc_device_preserve_setting(sc_device *device, const char *path)
{
    const sc_text_list *saved = &device->settings.list;
    for (size_t i = 0; i < saved->count; i += 2)
        if (strcmp(saved->items[i], path) == 0)
            return;
    const char *value = sc_device_read(device, path);
    if (*value)
        sc_words_add(&device->settings, SC_ARGV(path, value));
}

static void undo(sc_device *device, const char *const *argv)
{
    if (sc_adb_shell_as_root(&device->adb, argv))
        return;
    sc_buffer command = {0};
    sc_words_quote(&command, argv);
    sc_log_message(device->request->log, SC_LOG_WARNING,
                   "device %s: could not clean up; in its shell, run: %s", device->adb.serial,
                   sc_buffer_text(&command));
    sc_buffer_deinit(&command);
}

static void put_back_settings(sc_device *device)
{
    const sc_text_list *saved = &device->settings.list;
    for (size_t i = 0; i < saved->count; i += 2)
        if (strcmp(sc_device_read(device, saved->items[i]), saved->items[i + 1]) != 0 &&
            !sc_adb_write_as_root(&device->adb, saved->items[i], saved->items[i + 1]))
            sc_log_message(device->request->log, SC_LOG_WARNING,
                           "device %s: could not set %s back to %s", device->adb.serial,
                           saved->items[i], saved->items[i + 1]);
}

static void put_back_properties(sc_device *device)
{
    const sc_text_list *saved = &device->properties.list;
    for (size_t i = 0; i < saved->count; i += 2)
        if (strcmp(property_of(device, saved->items[i]), saved->items[i + 1]) != 0)
            undo(device, SC_ARGV("setprop", saved->items[i], saved->items[i + 1]));
}

static void put_back(sc_device *device)
{
    sc_adb *adb = &device->adb;
    put_back_settings(device);
    put_back_properties(device); // Last, as init derives some of the settings from them.
    if (device->folder && !device->keeps_folder)
        undo(device, SC_ARGV("rm", "-rf", device->folder));
    if (adb->is_root != device->was_root)
        sc_root_restart_adbd(adb, device->was_root);
    if (adb->is_root != device->was_root)
        sc_log_message(device->request->log, SC_LOG_WARNING,
                       "device %s: could not restart adbd as it was; run 'adb %s'", adb->serial,
                       device->was_root ? "root" : "unroot");
}

void sc_device_close(sc_device *device)
{
    if (!device)
        return;
    put_back(device);
    sc_adb_deinit(&device->adb);
    sc_words_deinit(&device->properties);
    sc_words_deinit(&device->settings);
    sc_words_deinit(&device->paths);
    free(device->folder);
    free(device);
}
