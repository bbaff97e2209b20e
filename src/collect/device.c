#include "collect/device.h"

#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"

enum { PAUSE_MS = 250, RESTART_CHECKS = 20, OLDEST_ANDROID = 7 };

sc_error *sc_device_check_interruption(const sc_device *device)
{
    if (!*device->request->interrupted)
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM, "interrupted before anything was recorded");
}

sc_error *sc_device_pause(const sc_device *device)
{
    poll(NULL, 0, PAUSE_MS);
    return sc_device_check_interruption(device);
}

static bool read_user(sc_device *device)
{
    if (!sc_adb_shell(&device->adb, SC_ARGV("whoami")))
        return false;
    device->is_root = strcmp(sc_adb_reply(&device->adb), "root") == 0;
    return true;
}

// adb's status says nothing of the result, and the old adbd may still answer for a moment.
static void restart_adbd(sc_device *device, bool as_root)
{
    sc_adb *adb = &device->adb;
    if (!sc_adb_run(adb, SC_ARGV(as_root ? "root" : "unroot")) ||
        strstr(sc_adb_reply(adb), "cannot"))
        return;
    for (int check = 0; check < RESTART_CHECKS && sc_adb_reconnect(adb); check++) {
        if (read_user(device) && device->is_root == as_root)
            return;
        poll(NULL, 0, PAUSE_MS);
    }
}

static const char *property_of(sc_device *device, const char *name)
{
    return sc_adb_ask(&device->adb, SC_ARGV("getprop", name));
}

static sc_error *identify(sc_device *device)
{
    sc_adb *adb = &device->adb;
    if (!read_user(device))
        return sc_adb_error(adb, "device %s: its shell does not answer", adb->serial);
    device->was_root = device->is_root;
    sc_span release = sc_span_of(property_of(device, "ro.build.version.release"));
    uint64_t version; // A preview has letters instead.
    if (sc_span_parse_u64(sc_span_next_field(&release, '.'), &version) && version < OLDEST_ANDROID)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "device %s: runs Android %" PRIu64 "; simpleperf needs %d or later",
                               adb->serial, version, OLDEST_ANDROID);
    device->arch = sc_arch_of_machine(sc_span_of(sc_adb_ask(adb, SC_ARGV("uname", "-m"))));
    return NULL;
}

static void choose_user(sc_device *device)
{
    bool as_root = !device->request->device.disable_root;
    if (device->is_root != as_root &&
        (!as_root || strcmp(property_of(device, "ro.build.type"), "user") != 0))
        restart_adbd(device, as_root);
}

static sc_error *create_folder(sc_device *device)
{
    char *folder = sc_format(SC_DEVICE_TMP "/scorch-%ld-%" PRIu64, (long)getpid(), sc_clock_ms());
    // An app has to reach the simpleperf and the libraries that go there.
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
    choose_user(device);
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

static void undo(sc_device *device, const char *const *argv)
{
    if (sc_adb_shell(&device->adb, argv))
        return;
    sc_buffer command = {0};
    sc_words_quote(&command, argv);
    sc_log_message(device->request->log, SC_LOG_WARNING,
                   "device %s: could not clean up; in its shell, run: %s", device->adb.serial,
                   sc_buffer_text(&command));
    sc_buffer_deinit(&command);
}

static void put_back(sc_device *device)
{
    const sc_text_list *saved = &device->properties.list;
    for (size_t i = 0; i < saved->count; i += 2)
        if (strcmp(property_of(device, saved->items[i]), saved->items[i + 1]) != 0)
            undo(device, SC_ARGV("setprop", saved->items[i], saved->items[i + 1]));
    if (device->folder && !device->keeps_folder)
        undo(device, SC_ARGV("rm", "-rf", device->folder));
    if (device->is_root != device->was_root)
        restart_adbd(device, device->was_root);
    if (device->is_root != device->was_root)
        sc_log_message(device->request->log, SC_LOG_WARNING,
                       "device %s: could not restart adbd as it was; run 'adb %s'",
                       device->adb.serial, device->was_root ? "root" : "unroot");
}

void sc_device_close(sc_device *device)
{
    if (!device)
        return;
    put_back(device);
    sc_adb_deinit(&device->adb);
    sc_words_deinit(&device->properties);
    sc_words_deinit(&device->paths);
    free(device->folder);
    free(device);
}
