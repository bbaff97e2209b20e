// Filling the binary_cache beside a recording that was made on a device.
#ifndef SC_COLLECT_BINARY_CACHE_H
#define SC_COLLECT_BINARY_CACHE_H

#include "collect/libraries.h"

// Adds the files that the samples were taken in, and the app's APKs: from `libraries`, or else from
// `device`, which may be NULL. A file that cannot be had is a warning.
SC_MUST_USE sc_error *sc_binary_cache_fill(const char *recording, const sc_libraries *libraries,
                                           sc_device *device, const sc_log *log);

#endif
