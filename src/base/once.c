#include "base/once.h"

#include "platform/threads.h"

// Waiting is rare, so all of it happens in one place, and no sc_once needs a lock of its own to be
// initialised. It holds no data.
static struct {
    sc_lock lock;
    sc_condition one_ended;
} waiting = {SC_LOCK_INITIALIZER, SC_CONDITION_INITIALIZER}; // NOLINT(*-non-const-global-variables)

typedef struct {
    sc_pastime pastime;
    unsigned begun_count;
    unsigned pastime_depth;
} thread_state;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own.
static _Thread_local thread_state own;

sc_pastime sc_pastime_swap(sc_pastime pastime)
{
    sc_pastime previous = own.pastime;
    own.pastime = pastime;
    return previous;
}

// A pastime may come to wait too, and even for the same thing. Under an sc_once it could wait for
// its own thread.
static void pass_time(const sc_once *awaited)
{
    enum { DEEPEST = 4 };
    if (!own.pastime.run || own.begun_count || own.pastime_depth == DEEPEST)
        return;
    own.pastime_depth++;
    while (awaited->state != SC_ONCE_DONE && own.pastime.run(own.pastime.context))
        ;
    own.pastime_depth--;
}

bool sc_once_claim_or_wait(sc_once *once)
{
    unsigned state = SC_ONCE_UNTOUCHED;
    if (atomic_compare_exchange_strong(&once->state, &state, SC_ONCE_BEGUN)) {
        once->interrupted = sc_stage_enter(SC_STAGE_LOAD);
        own.begun_count++;
        return true;
    }
    pass_time(once);
    sc_lock_acquire(&waiting.lock);
    state = SC_ONCE_BEGUN;
    atomic_compare_exchange_strong(&once->state, &state, SC_ONCE_AWAITED);
    while (once->state != SC_ONCE_DONE)
        sc_condition_wait(&waiting.one_ended, &waiting.lock);
    sc_lock_release(&waiting.lock);
    return false;
}

void sc_once_end(sc_once *once)
{
    own.begun_count--;
    sc_stage_enter(once->interrupted);
    if (atomic_exchange(&once->state, SC_ONCE_DONE) != SC_ONCE_AWAITED)
        return;
    sc_lock_acquire(&waiting.lock);
    sc_condition_wake_all(&waiting.one_ended);
    sc_lock_release(&waiting.lock);
}
