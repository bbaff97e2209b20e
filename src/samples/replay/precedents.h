// The replay's short cut. Until a record changes something, all the samples of one thread and event
// are treated alike: so only the first is examined, and the rest refer to it.
#ifndef SC_SAMPLES_REPLAY_PRECEDENTS_H
#define SC_SAMPLES_REPLAY_PRECEDENTS_H

#include "process/tasks.h"
#include "samples/replay/selection.h"

enum { SC_PRECEDENT_SLOTS = 256 };

typedef struct {
    uint64_t era;
    uint32_t pid;
    uint32_t tid;
    uint32_t attr;
    uint32_t thread;  // Its number.
    uint32_t pending; // Its place in the batch.
} sc_precedent;

// Zero it, and then call `sc_precedents_forget`.
typedef struct {
    uint64_t era; // Only the precedents of this one hold.
    sc_precedent slots[SC_PRECEDENT_SLOTS];
} sc_precedents;

static inline void sc_precedents_forget(sc_precedents *precedents)
{
    precedents->era++;
}

static inline size_t sc_precedent_slot(uint32_t tid, uint32_t attr)
{
    return (tid + attr * 101) % SC_PRECEDENT_SLOTS;
}

// Notes that the sample has been added to the batch, at `place` among its pending ones.
static inline void sc_precedents_set(sc_precedents *precedents, const sc_task *task,
                                     const sc_pending *sample, uint32_t place)
{
    precedents->slots[sc_precedent_slot(task->tid, sample->attr)] =
        (sc_precedent){precedents->era, sample->pid, task->tid, sample->attr, task->number, place};
}

// Adds records to the selection's batch for as long as they have a precedent. Returns how many.
size_t sc_precedents_follow(const sc_precedents *precedents, sc_selection *selection,
                            sc_noted_run records);

#endif
