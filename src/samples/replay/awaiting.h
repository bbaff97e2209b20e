// Samples whose user frames the kernel sends later, when their thread returns to user space. The
// thread's switches queue behind them, because a wait's chain comes after its end.
#ifndef SC_SAMPLES_REPLAY_AWAITING_H
#define SC_SAMPLES_REPLAY_AWAITING_H

#include "process/tasks.h"
#include "samples/replay/held.h"

typedef SC_ARRAY(sc_held *) sc_held_list;

// Fill in the first four fields, and zero the rest.
typedef struct {
    const sc_recording_info *info;
    sc_map_store *store;
    void (*release)(void *context, const sc_task *task, sc_pending *pending);
    void *context;
    SC_ARRAY(sc_held_list) lists; // By thread number.
} sc_awaiting;

void sc_awaiting_deinit(sc_awaiting *awaiting);

static inline bool sc_awaiting_has_any(const sc_awaiting *awaiting, const sc_task *task)
{
    return task->number < awaiting->lists.count && awaiting->lists.items[task->number].count;
}

// It will get the maps of the time of its release.
void sc_awaiting_add(sc_awaiting *awaiting, const sc_task *task, sc_pending pending);
// Releases all of a thread's, in order; those with the right cookie get `chain`.
void sc_awaiting_release(sc_awaiting *awaiting, const sc_task *task, uint64_t cookie,
                         sc_span chain);

#endif
