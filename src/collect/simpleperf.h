// Sees to it that the device has a simpleperf, and knows what that one takes.
#ifndef SC_COLLECT_SIMPLEPERF_H
#define SC_COLLECT_SIMPLEPERF_H

#include "collect/device.h"

typedef struct {
    const char *program;        // The word that runs it on the device.
    sc_android_release release; // It takes the options of this release's simpleperf.
} sc_simpleperf;

// In order: the one that the request names, the device's own, the newest installed NDK's that runs
// there, and one that another tool has left there.
SC_MUST_USE sc_error *sc_simpleperf_provide(sc_device *device, sc_simpleperf *out);

// Adds the sampling options, in that simpleperf's spelling. Fails if it cannot do what they ask.
// Call it once the device's user is settled.
SC_MUST_USE sc_error *sc_simpleperf_add_sampling(sc_words *line, sc_device *device,
                                                 sc_simpleperf simpleperf, sc_sampling sampling);

#endif
