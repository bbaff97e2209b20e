// Sees to it that the device has a simpleperf.
#ifndef SC_COLLECT_SIMPLEPERF_H
#define SC_COLLECT_SIMPLEPERF_H

#include "collect/device.h"

// Gives the word that runs it there, which lasts as long as the device. In order: the one that the
// request names, the device's own, an installed NDK's, and one that another tool has left there.
SC_MUST_USE sc_error *sc_simpleperf_provide(sc_device *device, const char **out);

#endif
