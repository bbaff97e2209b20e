// An Android device on loan: whatever is changed through this is put back when it is closed.
#ifndef SC_COLLECT_DEVICE_H
#define SC_COLLECT_DEVICE_H

#include "base/arch.h"
#include "collect/adb.h"
#include "collect/request.h"

#define SC_DEVICE_TMP "/data/local/tmp"

// An Android release, as ten times its number: 8.1 is 81.
typedef enum {
    SC_ANDROID_7 = 70, // The first whose shell reports a command's status.
    SC_ANDROID_8 = 80,
    SC_ANDROID_8_1 = 81,
    SC_ANDROID_9 = 90,
    SC_ANDROID_10 = 100,
    SC_ANDROID_12 = 120,
    SC_ANDROID_16 = 160,
} sc_android_release;

typedef struct {
    sc_adb adb;
    const sc_collect_request *request;
    sc_arch arch;
    sc_android_release release;
    bool was_root;       // adbd, as it was found.
    char *folder;        // Ours alone, under SC_DEVICE_TMP.
    bool keeps_folder;   // It holds the only copy of a recording.
    sc_words properties; // Names, each followed by the value to put back.
    sc_words settings;   // The same, for files of the kernel's.
    sc_words paths;      // Owns what `sc_device_path` returns.
} sc_device;

SC_MUST_USE sc_error *sc_device_open(const sc_collect_request *request, sc_device **out);
// What cannot be put back is a warning.
void sc_device_close(sc_device *device);

// These tell whether there is root afterwards, and do nothing if the request declines it. The first
// uses only su; the second restarts adbd if it must.
bool sc_device_try_su(sc_device *device);
bool sc_device_get_root(sc_device *device);

// A path in the device's folder. It lasts as long as the device.
SC_NEVER_NULL const char *sc_device_path(sc_device *device, const char *name);
// A file's text, read with root if there is any; empty if it cannot be. It lasts until adb's next
// use.
const char *sc_device_read(sc_device *device, const char *path);
// Has the property's present value put back at the end.
void sc_device_preserve(sc_device *device, const char *property);
// The same for a file under /proc/sys, whose first value counts. Needs root.
void sc_device_preserve_setting(sc_device *device, const char *path);
// Fails once the user has asked to stop.
SC_MUST_USE sc_error *sc_device_check_interruption(const sc_device *device);
// Lets the device get on for a moment, and then checks the same.
SC_MUST_USE sc_error *sc_device_pause(const sc_device *device);

#endif
