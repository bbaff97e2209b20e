#include "base/workers.h"

#include <assert.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "platform/environment.h"
#include "platform/threads.h"

enum {
    MOST_DEFAULT_JOBS = 8,
    SPINS = 4000,
    SLOTS_PER_JOB = 3,    // Lets others run ahead while one item is slow.
    STACK_SIZE = 8 << 20, // The demangler recurses.
};

unsigned sc_default_jobs(void)
{
    unsigned count = sc_os_processor_count();
    return SC_MIN(count, MOST_DEFAULT_JOBS);
}

typedef struct {
    void (*run)(void *context, unsigned thread);
    void *context;
    sc_abandon_handler abandon;
    atomic_uint started;
} team;

static void run_member(void *argument)
{
    team *members = argument;
    sc_abandon_handler_swap(members->abandon);
    members->run(members->context, ++members->started);
}

// If a thread cannot be started, the others do its share.
static void run_team(size_t size, void (*run)(void *context, unsigned thread), void *context)
{
    team members = {run, context, sc_abandon_handler_get(), 0};
    assert(size <= 1 || !members.abandon.is_for_one_thread);
    sc_os_thread threads[SC_MOST_JOBS];
    size_t count = 0;
    for (; count + 1 < SC_MIN(size, SC_COUNT(threads)); count++) {
        threads[count] = (sc_os_thread){run_member, &members};
        if (!sc_os_thread_start(&threads[count], STACK_SIZE))
            break;
    }
    run(context, 0);
    for (size_t i = 0; i < count; i++)
        sc_os_thread_join(&threads[i]);
}

// No thread owns a step: each takes whichever is free, so none idles while another is slow.
typedef struct {
    const sc_pipeline *steps;
    unsigned slots;
    unsigned spins;
    sc_lock lock; // Guards all below.
    sc_condition changed;
    atomic_uint change_count;
    uint64_t produced;
    uint64_t committed;
    bool producing;
    bool committing;
    bool done;
    sc_error *error;
    bool processed[SC_MOST_JOBS * SLOTS_PER_JOB];
} schedule;

unsigned sc_pipeline_slots(unsigned jobs)
{
    return jobs <= 1 ? 1 : SC_MIN(jobs, SC_MOST_JOBS) * SLOTS_PER_JOB;
}

static void announce_change(schedule *state)
{
    state->change_count++;
    sc_condition_wake_all(&state->changed);
}

// Most waits are for a step of a few microseconds, and waking a thread takes longer than that.
static void await_change(schedule *state)
{
    unsigned seen = state->change_count;
    sc_lock_release(&state->lock);
    for (unsigned i = 0; i < state->spins && state->change_count == seen; i++)
        sc_spin_pause();
    sc_lock_acquire(&state->lock);
    if (state->change_count == seen)
        sc_condition_wait(&state->changed, &state->lock);
}

static void commit_next(schedule *state)
{
    unsigned slot = (unsigned)(state->committed % state->slots);
    state->committing = true;
    sc_lock_release(&state->lock);
    sc_error *error =
        state->steps->commit ? state->steps->commit(state->steps->context, slot) : NULL;
    sc_lock_acquire(&state->lock);
    state->error = sc_error_first(state->error, error);
    state->processed[slot] = false;
    state->committing = false;
    state->committed++;
    announce_change(state);
}

static void produce_and_process(schedule *state, unsigned thread)
{
    unsigned slot = (unsigned)(state->produced % state->slots);
    state->producing = true;
    sc_lock_release(&state->lock);
    bool done = false;
    sc_error *error = state->steps->produce(state->steps->context, slot, &done);
    sc_lock_acquire(&state->lock);
    state->error = sc_error_first(state->error, error);
    state->producing = false;
    state->done = done;
    announce_change(state);
    if (done || state->error)
        return;
    state->produced++;
    sc_lock_release(&state->lock);
    state->steps->process(state->steps->context, slot, thread);
    sc_lock_acquire(&state->lock);
    state->processed[slot] = true;
}

static void follow_schedule(void *context, unsigned thread)
{
    schedule *state = context;
    sc_lock_acquire(&state->lock);
    while (!state->error && !(state->done && state->committed == state->produced)) {
        if (!state->committing && state->processed[state->committed % state->slots])
            commit_next(state);
        else if (!state->done && !state->producing &&
                 state->produced - state->committed < state->slots)
            produce_and_process(state, thread);
        else
            await_change(state);
    }
    sc_lock_release(&state->lock);
}

sc_error *sc_pipeline_run(const sc_pipeline *pipeline, unsigned jobs)
{
    schedule state = {
        .steps = pipeline,
        .slots = sc_pipeline_slots(jobs),
        .spins = jobs > 1 && jobs <= sc_default_jobs() ? SPINS : 0, // Only on a core of its own.
        .lock = SC_LOCK_INITIALIZER,
        .changed = SC_CONDITION_INITIALIZER,
    };
    run_team(jobs, follow_schedule, &state);
    return state.error;
}

typedef struct {
    void (*task)(void *context, size_t index, unsigned thread);
    void *context;
    size_t count;
    atomic_size_t next;
} task_list;

static void take_tasks(void *context, unsigned thread)
{
    task_list *tasks = context;
    for (size_t index; (index = tasks->next++) < tasks->count;)
        tasks->task(tasks->context, index, thread);
}

void sc_parallel_for(unsigned jobs, size_t count,
                     void (*task)(void *context, size_t index, unsigned thread), void *context)
{
    task_list tasks = {task, context, count, 0};
    run_team(SC_MIN(jobs, count), take_tasks, &tasks);
}
