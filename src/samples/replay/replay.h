// The serial pass: applies a recording's records to its threads and address spaces, and offers each
// sample to the selection with the state of its time.
#ifndef SC_SAMPLES_REPLAY_REPLAY_H
#define SC_SAMPLES_REPLAY_REPLAY_H

#include "process/tasks.h"
#include "recording/recording.h"
#include "samples/replay/awaiting.h"
#include "samples/replay/precedents.h"
#include "samples/replay/scheduler_replay.h"
#include "symbols/modules.h"

typedef struct {
    sc_recording *recording;
    sc_catalog *catalog;
    sc_selection *selection;
    sc_modules *modules;
    sc_tasks tasks;
    sc_record next;     // Read but not applied; its type is 0 if there is none.
    sc_pending pending; // Reused for each sample.
    sc_precedents precedents;
    bool has_sampled;
    sc_scheduler_replay scheduler;
    sc_counter_history group_counters;
    sc_awaiting awaiting;
    sc_unwind_failure unwind_failure;
    bool has_unwind_failure;
    uint64_t lost_records;
    uint64_t lost_samples;
} sc_replay;

// Takes the recording, and applies the records before its first sample.
SC_MUST_USE sc_error *sc_replay_start(sc_replay *replay, sc_session *session,
                                      sc_recording *recording, sc_selection *selection);
void sc_replay_deinit(sc_replay *replay);

// Goes on until the selection's batch is full or the records end.
SC_MUST_USE sc_error *sc_replay_advance(sc_replay *replay, bool *out_ended);

#endif
