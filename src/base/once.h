// Work that the first thread to need it does while the others wait. A zeroed one is not done yet.
//
//     if (sc_once_begin(&once)) {
//         ...
//         sc_once_end(&once);
//     }
#ifndef SC_BASE_ONCE_H
#define SC_BASE_ONCE_H

#include <stdatomic.h>

#include "base/stage_meter.h"

enum { SC_ONCE_UNTOUCHED, SC_ONCE_BEGUN, SC_ONCE_AWAITED, SC_ONCE_DONE };

typedef struct {
    atomic_uint state;
    sc_stage interrupted; // For the thread that does the work.
} sc_once;

// For `sc_once_begin` alone.
bool sc_once_claim_or_wait(sc_once *once);

static inline bool sc_once_begin(sc_once *once)
{
    if (SC_LIKELY(atomic_load_explicit(&once->state, memory_order_acquire) == SC_ONCE_DONE))
        return false;
    return sc_once_claim_or_wait(once);
}

void sc_once_end(sc_once *once);

// What a thread does instead of waiting, unless it is itself under an sc_once. `run` does one piece
// of work that others may need later, and returns false if there was none.
typedef struct {
    bool (*run)(void *context);
    void *context;
} sc_pastime;

// Sets the calling thread's, and returns the one before.
sc_pastime sc_pastime_swap(sc_pastime pastime);

#endif
