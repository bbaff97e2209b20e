// One task at a time on a thread of its own, while the caller carries on. A zeroed one is idle.
#ifndef SC_BASE_BACKGROUND_H
#define SC_BASE_BACKGROUND_H

#include <stdatomic.h>

#include "base/memory.h"
#include "platform/threads.h"

typedef struct {
    bool is_busy; // From the start until the end has been collected.

    // The rest is private.
    void (*task)(void *context);
    void *context;
    sc_abandon_handler abandon;
    sc_os_thread thread;
    bool has_thread;
    atomic_bool is_done;
} sc_background;

// If no thread can be started, the task is done before this returns.
void sc_background_start(sc_background *background, void (*task)(void *context), void *context);
// True once for each task, when it has ended.
bool sc_background_collect(sc_background *background, bool waits);

#endif
