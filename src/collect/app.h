// Packages and processes on a device: finding, stopping and starting them.
#ifndef SC_COLLECT_APP_H
#define SC_COLLECT_APP_H

#include "collect/device.h"

// Whether the package is installed. Its version code is 0 if the device does not tell.
bool sc_app_find(sc_device *device, const char *package, uint64_t *out_version);
// Adds the pids of the processes with this name, and tells whether there are any.
bool sc_app_find_processes(sc_device *device, const char *name, sc_words *out_pids);

// What a process of a given name can be called. The kernel keeps only the head of a long name, or
// for Java its tail.
typedef struct {
    sc_span whole; // Without its folder.
    sc_span head;
    sc_span tail;
} sc_process_names;

sc_process_names sc_process_names_of(const char *name);

// Whether the request's app can be recorded without root: it is debuggable or profileable.
bool sc_app_allows_profiling(sc_device *device);
// Adds the paths of the package's APKs, less those that hold only resources or libraries.
void sc_app_find_apks(sc_device *device, const char *package, sc_words *out_paths);

bool sc_app_is_launched(const sc_app_start *start);
// Before the recorder starts: stops the request's app and compiles it, if the request says so.
SC_MUST_USE sc_error *sc_app_prepare(sc_device *device);
// After the recorder has started: starts the app, an activity or a test, if the request says so.
SC_MUST_USE sc_error *sc_app_launch(sc_device *device);

#endif
