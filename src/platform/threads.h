// Threads and locks. A lock or a condition must be initialised: on macOS a zeroed one is invalid.
#ifndef SC_PLATFORM_THREADS_H
#define SC_PLATFORM_THREADS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
typedef void *sc_native_lock; // An SRWLOCK, without all the names of <windows.h>.
typedef void *sc_native_condition;
typedef void *sc_native_thread;
#define SC_NATIVE_LOCK NULL
#define SC_NATIVE_CONDITION NULL
#else
#include <pthread.h>
typedef pthread_mutex_t sc_native_lock;
typedef pthread_cond_t sc_native_condition;
typedef pthread_t sc_native_thread;
#define SC_NATIVE_LOCK PTHREAD_MUTEX_INITIALIZER
#define SC_NATIVE_CONDITION PTHREAD_COND_INITIALIZER
#endif

// Where Linux stands in for macOS, using one that was never initialised aborts.
typedef struct {
    sc_native_lock native;
    bool is_initialised;
} sc_lock;

typedef struct {
    sc_native_condition native;
    bool is_initialised;
} sc_condition;

#define SC_LOCK_INITIALIZER                                                                        \
    {                                                                                              \
        SC_NATIVE_LOCK, true                                                                       \
    }
#define SC_CONDITION_INITIALIZER                                                                   \
    {                                                                                              \
        SC_NATIVE_CONDITION, true                                                                  \
    }

void sc_lock_init(sc_lock *lock);
void sc_lock_deinit(sc_lock *lock);
void sc_lock_acquire(sc_lock *lock);
bool sc_lock_try_acquire(sc_lock *lock);
void sc_lock_release(sc_lock *lock);

// Releases the lock meanwhile. It may return without a cause.
void sc_condition_wait(sc_condition *condition, sc_lock *lock);
void sc_condition_wake_all(sc_condition *condition);

typedef struct {
    void (*run)(void *context);
    void *context;
    sc_native_thread native;
} sc_os_thread;

enum { SC_THREAD_STACK_SIZE = 8 << 20 }; // The demangler recurses.

// Calls `thread->run` on a new thread. `thread` must stay where it is until it is joined.
bool sc_os_thread_start(sc_os_thread *thread);
void sc_os_thread_join(sc_os_thread *thread);

#endif
