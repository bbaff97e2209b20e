#include "platform/threads.h"

#include <process.h>
#include <windows.h>

void sc_lock_init(sc_lock *lock)
{
    *lock = (sc_lock)SC_LOCK_INITIALIZER;
}

void sc_lock_deinit(sc_lock *lock)
{
    lock->is_initialised = false;
}

void sc_lock_acquire(sc_lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)&lock->native);
}

bool sc_lock_try_acquire(sc_lock *lock)
{
    return TryAcquireSRWLockExclusive((SRWLOCK *)&lock->native);
}

void sc_lock_release(sc_lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->native);
}

void sc_condition_wait(sc_condition *condition, sc_lock *lock)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&condition->native, (SRWLOCK *)&lock->native,
                              INFINITE, 0);
}

void sc_condition_wake_all(sc_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&condition->native);
}

static unsigned WINAPI enter(void *argument)
{
    const sc_os_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool sc_os_thread_start(sc_os_thread *thread)
{
    uintptr_t handle = _beginthreadex(NULL, (unsigned)SC_THREAD_STACK_SIZE, enter, thread,
                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    thread->native = (HANDLE)handle;
    return handle;
}

void sc_os_thread_join(sc_os_thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}
