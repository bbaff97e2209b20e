#include "process/tasks.h"

#include <stdio.h>

#define NO_PID UINT32_MAX

static void leave_process(sc_tasks *tasks, sc_task *task)
{
    sc_process *process = task->process;
    task->process = NULL;
    if (process && --process->thread_count == 0) {
        sc_maps_release(&tasks->store, &process->maps);
        free(process);
    }
}

static sc_task *slot_of(sc_tasks *tasks, uint32_t tid)
{
    uint32_t number = sc_map_number(&tasks->number_of_tid, tid);
    if (number == tasks->tasks.count) {
        sc_task *task = SC_ARENA_NEW(&tasks->arena, sc_task);
        *task = (sc_task){.tid = tid, .number = number};
        SC_PUSH(&tasks->tasks, task);
    }
    return tasks->tasks.items[number];
}

// simpleperf lends a thread its process's name; perf calls it by its number.
static const sc_name *placeholder_name(sc_tasks *tasks, uint32_t tid, const sc_process *process)
{
    if (!tasks->recorder->threads.are_called_by_number)
        return process ? process->name : sc_name_of_text(tasks->names, "unknown");
    char name[16];
    snprintf(name, sizeof name, ":%d", (int)tid);
    return sc_name_of_text(tasks->names, name);
}

// Starts the thread afresh, in `process` or else as the main thread of a new one.
static void start(sc_tasks *tasks, sc_task *task, uint32_t pid, sc_process *process)
{
    task->pid = pid;
    task->has_name = false;
    task->name = placeholder_name(tasks, task->tid, process);
    if (!process) {
        process = SC_NEW(sc_process);
        *process = (sc_process){.maps = sc_maps_create(&tasks->store), .name = task->name};
        tasks->on_new_process(tasks->context, pid, process);
    }
    process->thread_count++;
    leave_process(tasks, task);
    task->process = process;
}

static void restart(sc_tasks *tasks, sc_task *task, uint32_t pid)
{
    if (pid == task->tid || pid == NO_PID) {
        start(tasks, task, pid, NULL);
        return;
    }
    sc_task *leader = slot_of(tasks, pid);
    if (!leader->process || leader->pid != pid)
        start(tasks, leader, pid, NULL);
    start(tasks, task, pid, leader->process);
}

sc_task *sc_tasks_introduce(sc_tasks *tasks, uint32_t pid, uint32_t tid)
{
    sc_task *task = slot_of(tasks, tid);
    // For a thread that is on its way out, the kernel gives a pid of -1 or, if it is old, a tid of
    // 0.
    bool is_dying = tasks->recorder->threads.outlive_their_exit && (pid == NO_PID || tid == 0);
    if (!task->process || (task->pid != pid && !is_dying))
        restart(tasks, task, pid);
    return task;
}

static void set_name(sc_task *task, const sc_name *name)
{
    task->name = name;
    task->has_name = true;
    if (task->tid == task->pid)
        task->process->name = name;
}

void sc_tasks_rename(sc_tasks *tasks, const sc_comm *comm)
{
    // An exec keeps the maps: samples inside execve still have callers in the old program.
    set_name(sc_tasks_get(tasks, comm->pid, comm->tid), sc_name_of(tasks->names, comm->name));
}

void sc_tasks_fork(sc_tasks *tasks, const sc_task_change *fork, bool shares_maps)
{
    bool may_exist = tasks->recorder->threads.forks_existing_ones;
    bool is_sensible = fork->pid == fork->tid || fork->pid == fork->parent_pid;
    if (fork->tid == fork->parent_tid || (!may_exist && !is_sensible))
        return;
    const sc_task *parent = sc_tasks_get(tasks, fork->parent_pid, fork->parent_tid);
    sc_task *child = slot_of(tasks, fork->tid);
    // Some versions of perf report an existing process after its threads, which it must keep.
    if ((may_exist && shares_maps) || !child->process || child->pid != fork->pid)
        restart(tasks, child, fork->pid);
    if (parent->has_name || !tasks->recorder->threads.are_called_by_number)
        set_name(child, parent->name);
    if (shares_maps && child->process != parent->process)
        sc_maps_inherit(&tasks->store, &child->process->maps, &parent->process->maps);
}

void sc_tasks_exit(sc_tasks *tasks, const sc_task_change *exit)
{
    // System-wide, perf samples a thread for a while after its EXIT, so it stays until its tid is
    // reused.
    sc_task *task = sc_tasks_find(tasks, exit->tid);
    if (task && task->pid == exit->pid && !tasks->recorder->threads.outlive_their_exit)
        leave_process(tasks, task);
}

void sc_tasks_init(sc_tasks *tasks)
{
    tasks->kernel_maps = sc_maps_create(&tasks->store);
    sc_tasks_rename(tasks, &(sc_comm){.name = sc_span_of("swapper")});
}

void sc_tasks_deinit(sc_tasks *tasks)
{
    for (size_t i = 0; i < tasks->tasks.count; i++)
        leave_process(tasks, tasks->tasks.items[i]);
    SC_ARRAY_DEINIT(&tasks->tasks);
    sc_map_deinit(&tasks->number_of_tid);
    sc_arena_deinit(&tasks->arena);
    sc_map_store_deinit(&tasks->store);
}
