// Recording on an Android device, with simpleperf.
#ifndef SC_COLLECT_ANDROID_H
#define SC_COLLECT_ANDROID_H

#include "collect/device.h"
#include "collect/libraries.h"

// Records what the device's request says, and pulls the recording to `path`.
SC_MUST_USE sc_error *sc_android_record(sc_device *device, const sc_libraries *libraries,
                                        const char *path);

#endif
