// Work that the first thread to need it does while the others wait. A zeroed one is not done yet.
//
//     if (sc_once_begin(&once)) {
//         ...
//         sc_once_end(&once);
//     }
#ifndef SC_BASE_ONCE_H
#define SC_BASE_ONCE_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/compiler.h"

typedef struct {
    pthread_mutex_t lock; // Linux's C libraries take all zeros for an unlocked mutex.
    atomic_bool done;
} sc_once;

static inline bool sc_once_begin(sc_once *once)
{
    if (SC_LIKELY(atomic_load_explicit(&once->done, memory_order_acquire)))
        return false;
    pthread_mutex_lock(&once->lock);
    if (!atomic_load_explicit(&once->done, memory_order_relaxed))
        return true;
    pthread_mutex_unlock(&once->lock);
    return false;
}

static inline void sc_once_end(sc_once *once)
{
    atomic_store_explicit(&once->done, true, memory_order_release);
    pthread_mutex_unlock(&once->lock);
}

#endif
