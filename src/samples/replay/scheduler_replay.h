// Tells the selection what the fields of the scheduler's tracepoints say about other threads.
#ifndef SC_SAMPLES_REPLAY_SCHEDULER_REPLAY_H
#define SC_SAMPLES_REPLAY_SCHEDULER_REPLAY_H

#include "process/tasks.h"
#include "recording/sample_fields.h"
#include "samples/replay/selection.h"

typedef struct {
    sc_selection *selection;
    sc_tasks *tasks;
    sc_map tid_of_kernel_tid; // For threads that go by another id, as in a container.
} sc_scheduler_replay;

void sc_scheduler_replay_deinit(sc_scheduler_replay *replay);

// Completes a sample before it is offered. This may change whose it is, in `fields`.
void sc_scheduler_replay_prepare(sc_scheduler_replay *replay, sc_sample_fields *fields,
                                 sc_pending *pending);
// Acts on a sample that has been offered.
void sc_scheduler_replay_follow(sc_scheduler_replay *replay, const sc_task *task, uint32_t event,
                                sc_pending *pending);

#endif
