// An Android device on loan: whatever is changed through this is put back when it is closed.
#ifndef SC_COLLECT_DEVICE_H
#define SC_COLLECT_DEVICE_H

#include "base/arch.h"
#include "collect/adb.h"
#include "collect/request.h"

#define SC_DEVICE_TMP "/data/local/tmp"

typedef struct {
    sc_adb adb;
    const sc_collect_request *request;
    sc_arch arch;
    bool was_root;
    bool is_root;
    char *folder;        // Ours alone, under SC_DEVICE_TMP.
    bool keeps_folder;   // It holds the only copy of a recording.
    sc_words properties; // Names, each followed by the value to put back.
    sc_words paths;      // Owns what `sc_device_path` returns.
} sc_device;

// Becomes root where the device allows it, unless the request says not to.
SC_MUST_USE sc_error *sc_device_open(const sc_collect_request *request, sc_device **out);
// What cannot be put back is a warning.
void sc_device_close(sc_device *device);

// A path in the device's folder. It lasts as long as the device.
SC_NEVER_NULL const char *sc_device_path(sc_device *device, const char *name);
// Has the property's present value put back at the end.
void sc_device_preserve(sc_device *device, const char *property);
// Fails once the user has asked to stop.
SC_MUST_USE sc_error *sc_device_check_interruption(const sc_device *device);
// Lets the device get on for a moment, and then checks the same.
SC_MUST_USE sc_error *sc_device_pause(const sc_device *device);

#endif
