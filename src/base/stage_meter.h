// Measures the processor time that goes to work which only one thread can do, for `make bench`.
#ifndef SC_BASE_STAGE_METER_H
#define SC_BASE_STAGE_METER_H

#include <stdatomic.h>

#include "base/compiler.h"

enum { SC_METERED_CORES = 16 };

typedef enum {
    SC_STAGE_ALONE, // No other thread is running.
    SC_STAGE_PRODUCE,
    SC_STAGE_COMMIT,
    SC_STAGE_LOAD,   // Under an sc_once.
    SC_STAGE_SHARED, // Any number of threads can do it at a time.
    SC_STAGE_COUNT,
} sc_stage;

typedef struct {
    _Atomic uint64_t spent_ns[SC_STAGE_COUNT];
    // Of the shared time: how much longer each team's longest task took than an even share among
    // SC_METERED_CORES.
    _Atomic uint64_t uneven_ns;
} sc_stage_meter;

// The meter is the calling thread's, and the workers that it starts inherit it. NULL at first.
void sc_stage_meter_use(sc_stage_meter *meter);
sc_stage_meter *sc_stage_meter_in_use(void);

// Charges the thread's time since the last call to the stage that it leaves, and returns that one.
sc_stage sc_stage_enter(sc_stage stage);
// The thread's time in SC_STAGE_SHARED so far; 0 without a meter.
uint64_t sc_stage_shared_ns(void);

#endif
