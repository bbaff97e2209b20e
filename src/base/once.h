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

#endif
