// Turns the running totals that ride in samples into increases.
#ifndef SC_SAMPLES_REPLAY_COUNTERS_H
#define SC_SAMPLES_REPLAY_COUNTERS_H

#include "base/keys.h"
#include "recording/catalog.h"
#include "samples/batch.h"

typedef struct {
    const sc_catalog *catalog;
    sc_keys counters; // By id, and by tid where each thread counts for itself.
    sc_u64_list totals;
    SC_ARRAY(sc_counter) latest;
} sc_counter_history;

void sc_counter_history_deinit(sc_counter_history *history);

// Decodes a sample's counters into `history->latest`, leaving out those of unknown events.
void sc_counter_history_read(sc_counter_history *history, const sc_pending *pending);
// The same, and points the sample at them until the next call.
void sc_counter_history_attach(sc_counter_history *history, sc_pending *pending);

#endif
