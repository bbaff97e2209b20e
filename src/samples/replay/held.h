// A sample that must wait for a later record, with its own copy of all that it needs.
#ifndef SC_SAMPLES_REPLAY_HELD_H
#define SC_SAMPLES_REPLAY_HELD_H

#include "samples/batch.h"

typedef struct {
    sc_pending pending;
    sc_unwind_failure unwind_failure;
    uint32_t maps_clock; // The store's last number when it was held.
    _Alignas(8) char bytes[];
} sc_held;

SC_NEVER_NULL sc_held *sc_held_create(const sc_map_store *store, const sc_pending *pending);
void sc_held_destroy(sc_map_store *store, sc_held *held);

// The sample, ready to be delivered after others that came later.
sc_pending *sc_held_resume(const sc_map_store *store, sc_held *held);

#endif
