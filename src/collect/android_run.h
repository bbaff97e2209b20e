// One run of simpleperf on a device, from its start to the verdict on it.
#ifndef SC_COLLECT_ANDROID_RUN_H
#define SC_COLLECT_ANDROID_RUN_H

#include "collect/hold.h"

typedef struct {
    sc_words line;
    const char *recording; // Where `line` has it written.
    // If set, the recorder starts once there are processes of this name, and is given their ids.
    const char *awaited;
    sc_hold hold; // Has a name if they are yet to start.
    // Or else: the recorder starts first, and is ended with the processes of this name.
    const char *followed;
    double limit_s; // For a recorder that cannot end by itself; or 0.
} sc_android_run;

// Returns once the recorder has ended. Only that one is ever signalled.
SC_MUST_USE sc_error *sc_android_run_recorder(sc_device *device, sc_android_run *run);

#endif
