#include "platform/threads.h"

#include <stdlib.h>

#include "platform/posix/variant.h"

// Linux's C libraries take all zeros for an initialised mutex, and would hide the mistake.
static void check(bool is_initialised)
{
#ifdef SC_AS_DARWIN
    if (!is_initialised)
        abort();
#else
    (void)is_initialised;
#endif
}

void sc_lock_init(sc_lock *lock)
{
    lock->is_initialised = pthread_mutex_init(&lock->native, NULL) == 0;
}

void sc_lock_deinit(sc_lock *lock)
{
    if (lock->is_initialised)
        pthread_mutex_destroy(&lock->native);
    lock->is_initialised = false;
}

void sc_lock_acquire(sc_lock *lock)
{
    check(lock->is_initialised);
    pthread_mutex_lock(&lock->native);
}

bool sc_lock_try_acquire(sc_lock *lock)
{
    check(lock->is_initialised);
    return pthread_mutex_trylock(&lock->native) == 0;
}

void sc_lock_release(sc_lock *lock)
{
    pthread_mutex_unlock(&lock->native);
}

void sc_condition_wait(sc_condition *condition, sc_lock *lock)
{
    check(condition->is_initialised);
    pthread_cond_wait(&condition->native, &lock->native);
}

void sc_condition_wake_all(sc_condition *condition)
{
    check(condition->is_initialised);
    pthread_cond_broadcast(&condition->native);
}

static void *enter(void *argument)
{
    const sc_os_thread *thread = argument;
    sc_posix_prepare_heap();
    thread->run(thread->context);
    return NULL;
}

bool sc_os_thread_start(sc_os_thread *thread)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SC_THREAD_STACK_SIZE);
    bool has_started = pthread_create(&thread->native, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void sc_os_thread_join(sc_os_thread *thread)
{
    pthread_join(thread->native, NULL);
}
