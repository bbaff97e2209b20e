// The threads and processes that exist at the present point of a replay.
#ifndef SC_PROCESS_TASKS_H
#define SC_PROCESS_TASKS_H

#include "base/map.h"
#include "base/names.h"
#include "process/maps.h"
#include "recording/info.h"
#include "recording/side_band.h"

typedef struct {
    sc_maps maps;
    const sc_name *name; // Its main thread's.
    uint32_t thread_count;
} sc_process;

typedef struct {
    uint32_t pid;
    uint32_t tid;
    uint32_t number; // Dense, and the same for every thread that has had this tid.
    bool has_name;   // Otherwise `name` is a placeholder.
    const sc_name *name;
    sc_process *process; // NULL once the thread has gone.
} sc_task;

typedef struct {
    const sc_recorder *recorder; // Whose conventions apply.
    sc_names *names;
    // Called for each new process, to give it any mappings that no record announces.
    void (*on_new_process)(void *context, uint32_t pid, sc_process *process);
    void *context;

    sc_map_store store;
    sc_maps kernel_maps;
    sc_map number_of_tid;
    SC_ARRAY(sc_task *) tasks;
    sc_arena arena;
} sc_tasks;

// Fill in the first four fields, and zero the rest, before this.
void sc_tasks_init(sc_tasks *tasks);
void sc_tasks_deinit(sc_tasks *tasks);

SC_NEVER_NULL sc_task *sc_tasks_introduce(sc_tasks *tasks, uint32_t pid, uint32_t tid);

// The living thread with this tid, or NULL.
static inline sc_task *sc_tasks_find(const sc_tasks *tasks, uint32_t tid)
{
    const uint32_t *number = sc_map_find(&tasks->number_of_tid, tid);
    return number && tasks->tasks.items[*number]->process ? tasks->tasks.items[*number] : NULL;
}

// Any mention of a thread makes it exist. The pointer lasts as long as `tasks`.
static inline sc_task *sc_tasks_get(sc_tasks *tasks, uint32_t pid, uint32_t tid)
{
    sc_task *task = sc_tasks_find(tasks, tid);
    return SC_LIKELY(task && task->pid == pid) ? task : sc_tasks_introduce(tasks, pid, tid);
}

void sc_tasks_rename(sc_tasks *tasks, const sc_comm *comm);
// `shares_maps` is false when perf reports an existing process as if it had just been forked.
void sc_tasks_fork(sc_tasks *tasks, const sc_task_change *fork, bool shares_maps);
void sc_tasks_exit(sc_tasks *tasks, const sc_task_change *exit);

#endif
