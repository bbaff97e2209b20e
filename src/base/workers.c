#include "base/workers.h"

#include <assert.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/stage_meter.h"
#include "platform/environment.h"
#include "platform/threads.h"

enum {
    MOST_DEFAULT_JOBS = 8,
    SPINS = 4000,
    SLOTS_PER_JOB = 3, // Lets others run ahead while one item is slow.
};

unsigned sc_default_jobs(void)
{
    unsigned count = sc_os_processor_count();
    return SC_MIN(count, MOST_DEFAULT_JOBS);
}

typedef struct team {
    void (*run)(void *context, unsigned thread);
    void *context;
    unsigned jobs;
    sc_abandon_handler abandon;
    sc_stage_meter *meter;
    atomic_uint started;
    _Atomic uint64_t task_ns; // These two only with a meter.
    _Atomic uint64_t longest_task_ns;
} team;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own.
static _Thread_local team *own_team; // NULL where there is only one thread.

unsigned sc_team_size(void)
{
    return own_team ? own_team->jobs : 1;
}

static void take_part(team *members, unsigned thread)
{
    team *outer = own_team;
    own_team = members;
    sc_stage before = sc_stage_enter(SC_STAGE_SHARED);
    members->run(members->context, thread);
    sc_stage_enter(before);
    own_team = outer;
}

static void run_member(void *argument)
{
    team *members = argument;
    sc_abandon_handler_swap(members->abandon);
    sc_stage_meter_use(members->meter);
    take_part(members, ++members->started);
}

// `start_ns` is from `sc_stage_shared_ns`.
static void time_task(uint64_t start_ns)
{
    if (!own_team || !own_team->meter)
        return;
    uint64_t spent_ns = sc_stage_shared_ns() - start_ns;
    own_team->task_ns += spent_ns;
    uint64_t longest_ns = own_team->longest_task_ns;
    while (longest_ns < spent_ns &&
           !atomic_compare_exchange_weak(&own_team->longest_task_ns, &longest_ns, spent_ns))
        ;
}

// Starts up to `size` threads of the `jobs` allowed. If one cannot be, the others do its share.
static void run_team(unsigned jobs, size_t size, void (*run)(void *context, unsigned thread),
                     void *context)
{
    if (size <= 1) {
        run(context, 0);
        return;
    }
    team members = {run, context, jobs, sc_abandon_handler_get(), sc_stage_meter_in_use()};
    assert(!members.abandon.is_for_one_thread);
    sc_os_thread threads[SC_MOST_JOBS];
    size_t count = 0;
    for (; count + 1 < SC_MIN(size, SC_COUNT(threads)); count++) {
        threads[count] = (sc_os_thread){run_member, &members};
        if (!sc_os_thread_start(&threads[count]))
            break;
    }
    take_part(&members, 0);
    for (size_t i = 0; i < count; i++)
        sc_os_thread_join(&threads[i]);
    uint64_t even_ns = members.task_ns / SC_METERED_CORES;
    if (members.meter && members.longest_task_ns > even_ns)
        members.meter->uneven_ns += members.longest_task_ns - even_ns;
}

typedef enum { SLOT_FREE, SLOT_BUSY, SLOT_PROCESSED } slot_state;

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
    sc_error *production_error; // It ends the work only once the earlier items are through.
    sc_error *error;
    uint16_t slot_of_item[SC_MOST_JOBS * SLOTS_PER_JOB]; // A ring.
    unsigned free_count;
    uint8_t slot_states[SC_MOST_JOBS * SLOTS_PER_JOB];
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

// With one job, the steps are part of whatever the caller is doing.
static void enter_stage(const schedule *state, sc_stage stage)
{
    if (state->slots > 1)
        sc_stage_enter(stage);
}

static unsigned next_to_commit(const schedule *state)
{
    return state->slot_of_item[state->committed % state->slots];
}

static void commit_and_finish(schedule *state)
{
    const sc_pipeline *steps = state->steps;
    unsigned slot = next_to_commit(state);
    state->committing = true;
    state->slot_states[slot] = SLOT_BUSY;
    sc_lock_release(&state->lock);
    enter_stage(state, SC_STAGE_COMMIT);
    sc_error *error = steps->commit ? steps->commit(steps->context, slot) : NULL;
    enter_stage(state, SC_STAGE_SHARED);
    sc_lock_acquire(&state->lock);
    bool finishes = steps->finish && !error;
    state->error = sc_error_first(state->error, error);
    state->committing = false;
    state->committed++;
    if (finishes) {
        announce_change(state);
        sc_lock_release(&state->lock);
        steps->finish(steps->context, slot);
        sc_lock_acquire(&state->lock);
    }
    state->slot_states[slot] = SLOT_FREE;
    state->free_count++;
    announce_change(state);
}

// A thread keeps to the same slots where it can, as their memory is in its processor's cache.
static unsigned take_slot(schedule *state, unsigned thread)
{
    unsigned slot = thread * SLOTS_PER_JOB;
    while (state->slot_states[slot] != SLOT_FREE)
        slot = (slot + 1) % state->slots;
    state->slot_states[slot] = SLOT_BUSY;
    state->free_count--;
    state->slot_of_item[state->produced % state->slots] = (uint16_t)slot;
    return slot;
}

static void produce_and_process(schedule *state, unsigned thread)
{
    unsigned slot = take_slot(state, thread);
    state->producing = true;
    sc_lock_release(&state->lock);
    bool done = false;
    enter_stage(state, SC_STAGE_PRODUCE);
    sc_error *error = state->steps->produce(state->steps->context, slot, &done);
    enter_stage(state, SC_STAGE_SHARED);
    sc_lock_acquire(&state->lock);
    state->production_error = error;
    state->producing = false;
    state->done = done || error;
    announce_change(state);
    if (state->done || state->error)
        return;
    state->produced++;
    sc_lock_release(&state->lock);
    uint64_t start_ns = sc_stage_shared_ns();
    state->steps->process(state->steps->context, slot, thread);
    time_task(start_ns);
    sc_lock_acquire(&state->lock);
    state->slot_states[slot] = SLOT_PROCESSED;
}

static void follow_schedule(void *context, unsigned thread)
{
    schedule *state = context;
    sc_lock_acquire(&state->lock);
    while (!state->error && !(state->done && state->committed == state->produced)) {
        if (!state->committing && state->committed < state->produced &&
            state->slot_states[next_to_commit(state)] == SLOT_PROCESSED)
            commit_and_finish(state);
        else if (!state->done && !state->producing && state->free_count)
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
        .free_count = sc_pipeline_slots(jobs),
        .spins = jobs > 1 && jobs <= sc_default_jobs() ? SPINS : 0, // Only on a core of its own.
        .lock = SC_LOCK_INITIALIZER,
        .changed = SC_CONDITION_INITIALIZER,
    };
    run_team(jobs, jobs, follow_schedule, &state);
    return sc_error_first(state.error, state.production_error);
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
    for (size_t index; (index = tasks->next++) < tasks->count;) {
        uint64_t start_ns = sc_stage_shared_ns();
        tasks->task(tasks->context, index, thread);
        time_task(start_ns);
    }
}

void sc_parallel_for(unsigned jobs, size_t count,
                     void (*task)(void *context, size_t index, unsigned thread), void *context)
{
    task_list tasks = {task, context, count, 0};
    run_team(jobs, SC_MIN(jobs, count), take_tasks, &tasks);
}
