#include "samples/replay/replay.h"

#include "recording/attrs.h"
#include "recording/features.h"
#include "recording/sample_fields.h"
#include "symbols/kernel.h"

enum { MOST_THREADS = 1 << 22, MOST_MAPPINGS = 1 << 22 };

static sc_identity identity_of(const sc_task *task, uint32_t pid)
{
    return (sc_identity){task->number, pid, task->tid, task->name, task->process->name};
}

static const sc_attr *attr_of(const sc_replay *replay, const sc_record *record)
{
    return &replay->catalog->info.attrs.items[sc_attrs_owner(replay->catalog, record)];
}

static const sc_recorder *recorder_of(const sc_replay *replay)
{
    return replay->catalog->info.recorder;
}

static inline void offer_as(sc_replay *replay, const sc_task *task, sc_pending *pending)
{
    sc_identity who = identity_of(task, pending->pid);
    uint32_t event = pending->sample.event;
    sc_selection_offer(replay->selection, &who, pending);
    if (SC_UNLIKELY(!replay->selection->plan.is_plain))
        sc_scheduler_replay_follow(&replay->scheduler, task, event, pending);
}

static inline void offer(sc_replay *replay, const sc_task *task, sc_pending *pending)
{
    pending->user_maps = task->process->maps;
    pending->kernel_maps = replay->tasks.kernel_maps;
    const sc_attr *attr = &replay->catalog->info.attrs.items[pending->attr];
    if (SC_LIKELY(!(attr->sample_type & SC_FIELD_READ) || !(attr->read_format & SC_READ_ID) ||
                  !recorder_of(replay)->records.reads_groups)) {
        offer_as(replay, task, pending);
        return;
    }
    // In perf's group reads, one record is a sample of every member that has counted something.
    sc_counter_history_read(&replay->group_counters, pending);
    for (size_t i = 0; i < replay->group_counters.latest.count; i++) {
        sc_pending member = *pending;
        member.sample.event = replay->group_counters.latest.items[i].event;
        member.sample.weight = replay->group_counters.latest.items[i].increase;
        if (member.sample.weight)
            offer_as(replay, task, &member);
    }
}

// Takes the list.
static void add_mappings(sc_replay *replay, sc_process *process, sc_mapping_list *mappings)
{
    for (size_t i = 0; i < mappings->count; i++)
        sc_maps_add(&replay->tasks.store, &process->maps, mappings->items[i]);
    SC_ARRAY_DEINIT(mappings);
}

static inline void map_generated_code(sc_replay *replay, const sc_task *task, uint64_t time_ns)
{
    if (!recorder_of(replay)->symbols.reads_code_logs)
        return;
    sc_mapping_list mappings = {0};
    sc_modules_map_generated_code(replay->modules, task->pid, time_ns, &mappings);
    if (SC_UNLIKELY(mappings.count))
        add_mappings(replay, task->process, &mappings);
}

static inline sc_error *apply_sample(sc_replay *replay, const sc_record *record)
{
    uint32_t index = sc_attrs_owner(replay->catalog, record);
    const sc_attr *attr = &replay->catalog->info.attrs.items[index];
    sc_sample_fields fields;
    if (SC_UNLIKELY(!sc_sample_fields_decode(attr, record->body, &fields)))
        return sc_error_create(SC_ERROR_CORRUPT, "SAMPLE: too short for its fields");
    replay->has_sampled = true;
    // Field by field: clearing a struct of this size first took a tenth of the serial pass.
    sc_pending *pending = &replay->pending;
    sc_pending_set_head(pending, record, &fields);
    pending->sample.event = index;
    pending->sample.unwind_failure = replay->has_unwind_failure ? &replay->unwind_failure : NULL;
    pending->sample.counter_count = 0;
    pending->attr = index;
    pending->pid = fields.pid;
    pending->is_mapped = record->is_mapped;
    replay->has_unwind_failure = false;
    if (SC_UNLIKELY(!replay->selection->plan.is_plain))
        sc_scheduler_replay_prepare(&replay->scheduler, &fields, pending);
    sc_task *task = sc_tasks_find(&replay->tasks, fields.tid);
    if (SC_UNLIKELY(!task || task->pid != fields.pid)) {
        task = sc_tasks_introduce(&replay->tasks, fields.pid, fields.tid);
        sc_precedents_forget(&replay->precedents);
    }
    map_generated_code(replay, task, fields.time_ns);
    if (SC_UNLIKELY(sc_chain_is_deferred(recorder_of(replay), fields.chain))) {
        sc_awaiting_add(&replay->awaiting, task, *pending);
        return NULL;
    }
    size_t pending_count = replay->selection->batch->pending.count;
    offer(replay, task, pending);
    if (replay->selection->batch->pending.count > pending_count && !pending->sample.unwind_failure)
        sc_precedents_set(&replay->precedents, task, pending, (uint32_t)pending_count);
    return NULL;
}

static void offer_switch(sc_replay *replay, const sc_task *task, const sc_pending *pending)
{
    sc_identity who = identity_of(task, pending->pid);
    sc_selection_switch(replay->selection, &who, pending->sample);
}

static void offer_late(void *replay, const sc_task *task, sc_pending *pending)
{
    if (pending->sample.flags & (SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT))
        offer_switch(replay, task, pending);
    else
        offer(replay, task, pending);
}

static sc_error *apply_deferred_chain(sc_replay *replay, const sc_record *record)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    uint64_t cookie = sc_cursor_u64(&cursor);
    sc_span chain = sc_cursor_items(&cursor, sc_cursor_u64(&cursor), 8);
    if (cursor.overran)
        return sc_error_create(SC_ERROR_CORRUPT, "CALLCHAIN_DEFERRED: too short for its frames");
    sc_sample_id id = sc_sample_id_decode(attr_of(replay, record), record);
    sc_awaiting_release(&replay->awaiting, sc_tasks_get(&replay->tasks, id.pid, id.tid), cookie,
                        chain);
    return NULL;
}

static sc_error *apply_mmap(sc_replay *replay, const sc_record *record)
{
    sc_mmap mmap;
    SC_TRY(sc_mmap_decode(attr_of(replay, record), record, &mmap));
    bool is_guest =
        sc_record_mode(record) >= SC_MODE_GUEST_KERNEL && recorder_of(replay)->records.has_guests;
    if (is_guest ||
        (mmap.in_kernel && !mmap.size && !recorder_of(replay)->records.maps_hidden_kernel))
        return NULL;
    sc_maps *maps = mmap.in_kernel
                        ? &replay->tasks.kernel_maps
                        : &sc_tasks_get(&replay->tasks, mmap.pid, mmap.tid)->process->maps;
    if (mmap.in_kernel && replay->has_sampled)
        sc_kernel_settle(replay->modules);
    sc_modules_map(replay->modules, &mmap, &replay->tasks.store, maps);
    return NULL;
}

static sc_error *apply_comm(sc_replay *replay, const sc_record *record)
{
    sc_comm comm;
    SC_TRY(sc_comm_decode(record, &comm));
    sc_tasks_rename(&replay->tasks, &comm);
    // A thread that calls exec takes over the tid of its process's main thread, which has exited.
    sc_selection_revive(replay->selection,
                        sc_tasks_get(&replay->tasks, comm.pid, comm.tid)->number);
    return NULL;
}

static sc_error *apply_fork_or_exit(sc_replay *replay, const sc_record *record)
{
    sc_task_change change;
    SC_TRY(sc_task_change_decode(record, &change));
    const sc_task *task = sc_tasks_find(&replay->tasks, change.tid);
    if (task)
        sc_awaiting_release(&replay->awaiting, task, 0, (sc_span){0});
    if (task && record->type == SC_RECORD_EXIT)
        sc_selection_exit(replay->selection, task->number,
                          sc_sample_id_decode(attr_of(replay, record), record).time_ns);
    else if (task)
        sc_selection_revive(replay->selection, task->number);
    if (record->type == SC_RECORD_EXIT)
        sc_tasks_exit(&replay->tasks, &change);
    else
        sc_tasks_fork(&replay->tasks, &change,
                      !(recorder_of(replay)->threads.forks_existing_ones &&
                        (record->misc & SC_MISC_FORK_EXEC)));
    return NULL;
}

static sc_error *apply_kernel_symbol(sc_replay *replay, const sc_record *record)
{
    sc_kernel_symbol symbol;
    SC_TRY(sc_kernel_symbol_decode(record, &symbol));
    sc_tasks *tasks = &replay->tasks;
    if (symbol.is_removed)
        sc_maps_remove(&tasks->store, &tasks->kernel_maps, symbol.start,
                       symbol.start + symbol.size);
    else
        sc_maps_add(
            &tasks->store, &tasks->kernel_maps,
            sc_modules_map_kernel_symbol(replay->modules, symbol.start, symbol.size, symbol.name));
    return NULL;
}

static void apply_switch(sc_replay *replay, const sc_record *record)
{
    const sc_selection *selection = replay->selection;
    if (!selection->batch ||
        (selection->plan.is_plain && !selection->session->rules.samples.switches))
        return;
    sc_sample_id id = sc_sample_id_decode(attr_of(replay, record), record);
    const sc_task *task = sc_tasks_get(&replay->tasks, id.pid, id.tid);
    uint32_t flags = !(record->misc & SC_MISC_SWITCH_OUT) ? SC_SAMPLE_SWITCH_IN
                     : record->misc & SC_MISC_SWITCH_PREEMPTED
                         ? SC_SAMPLE_SWITCH_OUT | SC_SAMPLE_PREEMPTED
                         : SC_SAMPLE_SWITCH_OUT;
    sc_pending pending = {
        .sample = {.time_ns = id.time_ns, .cpu = id.cpu, .flags = flags},
        .pid = id.pid,
    };
    if (sc_awaiting_has_any(&replay->awaiting, task))
        sc_awaiting_add(&replay->awaiting, task, pending);
    else
        offer_switch(replay, task, &pending);
}

static sc_error *apply_lost(sc_replay *replay, const sc_record *record)
{
    uint64_t count;
    SC_TRY(sc_lost_decode(record, &count));
    if (record->misc & SC_MISC_LOST_TO_FILTER) // Dropped on purpose, by `perf record --filter`.
        return NULL;
    if (record->type == SC_RECORD_LOST && replay->selection->batch)
        sc_thread_clocks_lose(&replay->selection->clocks,
                              sc_sample_id_decode(attr_of(replay, record), record).time_ns);
    *(record->type == SC_RECORD_LOST ? &replay->lost_records : &replay->lost_samples) += count;
    // Newer versions of perf report the same loss in both ways.
    replay->selection->totals.lost_records = SC_MAX(replay->lost_records, replay->lost_samples);
    return NULL;
}

static sc_error *apply_kallsyms(sc_replay *replay, const sc_record *record)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_span text = sc_cursor_bytes(&cursor, sc_cursor_u32(&cursor));
    if (cursor.overran)
        return sc_error_create(SC_ERROR_CORRUPT, "KERNEL_SYMBOL: too short for its text");
    if (text.size && !replay->has_sampled)
        sc_modules_set_recorded_kallsyms(replay->modules, text);
    return NULL;
}

static sc_error *apply_build_id(sc_replay *replay, const sc_record *record)
{
    sc_recorded_build_id id;
    if (!sc_build_id_record_decode(replay->catalog, record, &id))
        return sc_error_create(SC_ERROR_CORRUPT, "BUILD_ID: too short for its fields");
    sc_modules_add_build_id(replay->modules, &id);
    return NULL;
}

static void apply_unwinding_result(sc_replay *replay, const sc_record *record)
{
    sc_cursor cursor = sc_cursor_of(sc_span_skip(record->body, 16)); // After two times.
    replay->unwind_failure.error_code = sc_cursor_u64(&cursor);
    replay->unwind_failure.error_address = sc_cursor_u64(&cursor);
    sc_cursor_skip(&cursor, 8); // Where the stack starts.
    replay->unwind_failure.stack_end = sc_cursor_u64(&cursor);
    replay->has_unwind_failure = !cursor.overran;
}

static inline sc_error *apply(sc_replay *replay, const sc_record *record)
{
    if (SC_LIKELY(record->type == SC_RECORD_SAMPLE))
        return apply_sample(replay, record);
    sc_precedents_forget(&replay->precedents);
    switch (record->type) {
    case SC_RECORD_MMAP:
    case SC_RECORD_MMAP2:
        return apply_mmap(replay, record);
    case SC_RECORD_COMM:
        return apply_comm(replay, record);
    case SC_RECORD_FORK:
    case SC_RECORD_EXIT:
        return apply_fork_or_exit(replay, record);
    case SC_RECORD_SWITCH:
    case SC_RECORD_SWITCH_CPU_WIDE:
        apply_switch(replay, record);
        return NULL;
    case SC_RECORD_LOST:
    case SC_RECORD_LOST_SAMPLES:
        return apply_lost(replay, record);
    case SC_RECORD_KSYMBOL:
        return recorder_of(replay)->records.maps_kernel_symbols
                   ? apply_kernel_symbol(replay, record)
                   : NULL;
    case SC_RECORD_AUXTRACE:
        replay->selection->totals.has_trace = true;
        return NULL;
    case SC_RECORD_DEFERRED_CHAIN:
        return apply_deferred_chain(replay, record);
    case SC_RECORD_BUILD_ID:
        return apply_build_id(replay, record);
    case SC_RECORD_KERNEL_SYMBOLS:
        return apply_kallsyms(replay, record);
    case SC_RECORD_UNWINDING_RESULT:
        apply_unwinding_result(replay, record);
        return NULL;
    default:
        return NULL;
    }
}

static sc_error *past_limit(const char *what, int limit)
{
    return sc_error_create(SC_ERROR_LIMIT,
                           "there are more than %d %s, which is the limit; record fewer processes, "
                           "or for a shorter time",
                           limit, what);
}

// A sample of a process with a jitdump may be the first to see new code.
static bool follows_precedents(const sc_replay *replay)
{
    return sc_selection_treats_alike(replay->selection) && !replay->modules->logged.count;
}

static inline sc_error *step(sc_replay *replay)
{
    if (SC_UNLIKELY(replay->tasks.tasks.count > MOST_THREADS))
        return past_limit("threads", MOST_THREADS);
    if (SC_UNLIKELY(replay->tasks.store.mapping_count > MOST_MAPPINGS))
        return past_limit("mappings", MOST_MAPPINGS);
    sc_error *fault = apply(replay, &replay->next);
    if (SC_UNLIKELY(fault))
        sc_recording_reject(replay->recording, &replay->next, fault);
    else if (replay->next.type == SC_RECORD_SAMPLE && follows_precedents(replay))
        sc_recording_skip(replay->recording,
                          sc_precedents_follow(&replay->precedents, replay->selection,
                                               sc_recording_upcoming(replay->recording)));
    return sc_recording_next(replay->recording, &replay->next);
}

static void map_new_process(void *context, uint32_t pid, sc_process *process)
{
    sc_replay *replay = context;
    sc_mapping_list mappings = {0};
    sc_modules_map_new_process(replay->modules, pid, &mappings);
    add_mappings(replay, process, &mappings);
}

// Whether the record is the first that the selection must see.
static bool concerns_selection(const sc_replay *replay, const sc_session *session)
{
    uint32_t type = replay->next.type;
    bool is_switch = type == SC_RECORD_SWITCH || type == SC_RECORD_SWITCH_CPU_WIDE;
    return type == SC_RECORD_SAMPLE ||
           (is_switch && (session->rules.samples.switches || !recorder_of(replay)->is_on_android));
}

// No LOST record tells of the samples that simpleperf drops when its own buffer is full.
static uint64_t count_dropped_samples(const sc_recording_info *info)
{
    const char *counts = sc_recording_meta(info, "record_stat");
    sc_span before;
    sc_span rest;
    uint64_t count;
    return counts && sc_span_split(sc_span_of(counts), "userspace_lost_samples=", &before, &rest) &&
                   sc_span_parse_u64(sc_span_next_field(&rest, ','), &count)
               ? count
               : 0;
}

sc_error *sc_replay_start(sc_replay *replay, sc_session *session, sc_recording *recording,
                          sc_selection *selection)
{
    sc_catalog *catalog = sc_recording_catalog(recording);
    *replay = (sc_replay){
        .recording = recording,
        .catalog = catalog,
        .selection = selection,
        .modules = sc_modules_create(session->finder, &catalog->info),
        .tasks = {catalog->info.recorder, session->names, map_new_process, replay},
        .awaiting = {&catalog->info, &replay->tasks.store, offer_late, replay},
        .scheduler = {selection, &replay->tasks},
        .group_counters = {catalog},
        .lost_records = count_dropped_samples(&catalog->info),
    };
    selection->totals.lost_records = replay->lost_records;
    selection->counters.catalog = catalog;
    sc_tasks_init(&replay->tasks);
    SC_TRY(sc_recording_next(recording, &replay->next));
    while (replay->next.type && !concerns_selection(replay, session))
        SC_TRY(step(replay));
    sc_recording_finish_catalog(recording);
    return NULL;
}

sc_error *sc_replay_advance(sc_replay *replay, bool *out_ended)
{
    sc_precedents_forget(&replay->precedents); // They are in the previous batch.
    while (replay->next.type && !sc_batch_is_full(replay->selection->batch))
        SC_TRY(step(replay));
    *out_ended = !replay->next.type;
    for (size_t i = 0; *out_ended && i < replay->awaiting.lists.count; i++)
        sc_awaiting_release(&replay->awaiting, replay->tasks.tasks.items[i], 0, (sc_span){0});
    if (*out_ended)
        sc_selection_finish(replay->selection);
    return NULL;
}

void sc_replay_deinit(sc_replay *replay)
{
    sc_awaiting_deinit(&replay->awaiting);
    sc_scheduler_replay_deinit(&replay->scheduler);
    sc_counter_history_deinit(&replay->group_counters);
    sc_tasks_deinit(&replay->tasks);
    sc_modules_destroy(replay->modules);
    sc_recording_close(replay->recording);
}
