#include "samples/replay/scheduler_replay.h"

void sc_scheduler_replay_deinit(sc_scheduler_replay *replay)
{
    sc_map_deinit(&replay->tid_of_kernel_tid);
}

static const sc_task *task_of(const sc_scheduler_replay *replay, uint32_t kernel_tid)
{
    const uint32_t *tid = sc_map_find(&replay->tid_of_kernel_tid, kernel_tid);
    return kernel_tid ? sc_tasks_find(replay->tasks, tid ? *tid : kernel_tid) : NULL;
}

// Some versions of perf swap the two ids in the waits that they time one by one.
static void mend_measured_wait(const sc_scheduler_replay *replay, sc_sample_fields *fields,
                               sc_pending *pending)
{
    const sc_task *task = sc_tasks_find(replay->tasks, fields->pid);
    if (task && task->pid == fields->tid) {
        fields->tid = task->tid;
        pending->pid = fields->pid = task->pid;
    }
    pending->mode = SC_MODE_USER; // Only the user's frames are kept.
    pending->sample.flags = 0;
}

void sc_scheduler_replay_prepare(sc_scheduler_replay *replay, sc_sample_fields *fields,
                                 sc_pending *pending)
{
    const sc_event_plan *event = &replay->selection->plan.events[pending->attr];
    if (event->use == SC_USE_WHOLE_WAIT)
        mend_measured_wait(replay, fields, pending);
    pending->arriving_tid = 0;
    pending->is_last_switch = false;
    if (event->use != SC_USE_WAIT_START && event->use != SC_USE_WAKER)
        return;
    sc_scheduler_fields told = sc_scheduler_fields_decode(&event->layout, fields->raw);
    pending->arriving_tid = told.arriving_tid;
    pending->is_last_switch = told.is_dead;
    if (event->use == SC_USE_WAKER)
        pending->sample.flags |= told.in_interrupt || !fields->tid ? SC_SAMPLE_IN_INTERRUPT : 0;
    else if (told.stays_runnable)
        pending->sample.flags |= SC_SAMPLE_PREEMPTED;
    if (told.leaving_tid && told.leaving_tid != fields->tid && !told.is_dead)
        *sc_map_get(&replay->tid_of_kernel_tid, told.leaving_tid, 0) = fields->tid;
}

void sc_scheduler_replay_follow(sc_scheduler_replay *replay, const sc_task *task, uint32_t event,
                                sc_pending *pending)
{
    sc_selection *selection = replay->selection;
    sc_event_use use = selection->plan.events[event].use;
    if (use != SC_USE_WAIT_START && use != SC_USE_WAKER)
        return;
    const sc_task *arriving = task_of(replay, pending->arriving_tid);
    uint64_t time_ns = pending->sample.time_ns;
    if (use == SC_USE_WAKER) {
        if (arriving)
            sc_selection_wake(selection, arriving->number, pending);
        return;
    }
    if (pending->is_last_switch)
        sc_selection_exit(selection, task->number, time_ns);
    if (arriving && selection->plan.follows_fields)
        sc_selection_resume(selection, arriving->number, time_ns);
}
