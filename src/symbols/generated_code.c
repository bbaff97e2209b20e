#include "symbols/generated_code.h"

#include <stdio.h>

#include "base/file.h"
#include "base/text_file.h"
#include "binary/jitdump.h"
#include "binary/perf_map.h"
#include "binary/range_table.h"
#include "platform/paths.h"
#include "recording/format.h"
#include "symbols/host.h"
#include "symbols/paths.h"

#define PERF_MAP_FORMAT "/tmp/perf-%u.map"

enum { MONOTONIC_CLOCK = 1 }; // As Linux numbers it.

// A jitdump. A mapping made from one of its entries has the index for a file offset.
struct sc_code_log {
    sc_span bytes;
    sc_jit_codes entries;
    sc_outcome outcome;
    sc_range_table newest; // Filled only where the entries are not followed through time.
};

// Takes the path, and returns it if there is a file.
static char *if_present(sc_module *module, char *path)
{
    if (sc_file_is_regular(path))
        return path;
    sc_binary_note(sc_module_binary(module), path, SC_TRIED_MISSING, NULL);
    free(path);
    return NULL;
}

// `inner_path` is the path as the process itself would give it. The result is to be freed.
static char *find_file(sc_module *module, const char *path, const char *inner_path)
{
    const sc_modules *modules = module->owner;
    const char *name = sc_span_base_name(sc_span_of(path)).data;
    char *found = if_present(module, sc_path_beside(modules->info->path, name));
    if (!found && modules->root)
        found = if_present(module, sc_path_below(modules->root->path, path));
    if (!found && modules->root)
        found = if_present(module, sc_path_below(modules->root->path, name));
    if (found)
        return found;
    // A container's own file comes first: this machine's could be that of an earlier process.
    char *contained = sc_format("/proc/%u/root%s", module->pid, inner_path);
    if (modules->is_from_host && sc_file_is_regular(contained))
        return contained;
    free(contained);
    return sc_os_is_remote(path) ? NULL : if_present(module, sc_format("%s", path));
}

// Takes the error.
static void warn(const sc_finder *finder, sc_error *error)
{
    if (error)
        sc_log_message(finder->log, SC_LOG_WARNING, "%s", error->message);
    sc_error_destroy(error);
}

static sc_symbol_table *read_perf_map(sc_module *module, const char *path)
{
    sc_symbol_table *table = sc_symbol_table_create(SC_PREFER_NEWEST);
    sc_buffer text = {0};
    sc_error *error = sc_text_file_read_regular(path, &text);
    sc_binary_note(sc_module_binary(module), path, error ? SC_TRIED_UNREADABLE : SC_TRIED_SERVES,
                   NULL);
    if (!error)
        error = sc_error_wrap(sc_perf_map_parse(sc_buffer_span(&text), sc_symbol_table_sink(table)),
                              "%s", path);
    module->perf_map_fault = error;
    sc_buffer_deinit(&text);
    return sc_symbol_table_finish(table);
}

static void load_perf_map(sc_module *module)
{
    if (sc_once_begin(&module->names_once)) {
        char *inner_path = sc_format(PERF_MAP_FORMAT, sc_host_inner_pid(module->pid));
        char *path = find_file(module, module->key.path.data, inner_path);
        module->perf_map = path ? read_perf_map(module, path) : NULL;
        free(path);
        free(inner_path);
        sc_once_end(&module->names_once);
    }
}

static sc_hit find_in_perf_map(sc_module *module, uint64_t ip)
{
    load_perf_map(module);
    if (SC_UNLIKELY(module->perf_map_fault))
        warn(module->owner->finder, atomic_exchange(&module->perf_map_fault, NULL));
    return sc_hit_in_table(module->perf_map, ip);
}

typedef struct {
    const sc_finder *finder;
    const char *path;
    bool is_followed;
} log_request;

static void fill_log(void *item, const void *context)
{
    sc_code_log *log = item;
    const log_request *request = context;
    sc_error *error = sc_file_map(request->path, &log->bytes);
    log->outcome = error ? SC_TRIED_UNREADABLE : SC_TRIED_SERVES;
    if (!error)
        error = sc_error_wrap(sc_jitdump_parse(log->bytes, &log->entries), "%s", request->path);
    warn(request->finder, error);
    if (request->is_followed && log->entries.count && log->entries.items[0].time_ns)
        return;
    sc_range_entries ranges = {0};
    for (size_t i = 0; i < log->entries.count; i++) {
        const sc_jit_code *code = &log->entries.items[i];
        SC_PUSH(&ranges, (sc_range_entry){code->address, code->address + code->size, (uint32_t)i});
    }
    sc_range_table_fill(&log->newest, &ranges);
    SC_ARRAY_DEINIT(&ranges);
}

static void deinit_log(void *item)
{
    sc_code_log *log = item;
    sc_range_table_deinit(&log->newest);
    SC_ARRAY_DEINIT(&log->entries);
    sc_file_unmap(log->bytes);
}

// What comes through a pipe is still being recorded, and its jitdump still being written.
static bool can_follow_jitdumps(const sc_modules *modules)
{
    const sc_attr *attr = modules->info->attrs.items;
    return modules->recorded_ns && modules->info->attrs.count &&
           attr->flags & SC_ATTR_USE_CLOCK_ID && attr->clock_id == MONOTONIC_CLOCK;
}

// NULL if the module has no jitdump, or it is not found.
static const sc_code_log *log_of(sc_module *module)
{
    static const sc_shelf_kind kind = {sizeof(sc_code_log), fill_log, deinit_log};
    if (module->jitdump_path && sc_once_begin(&module->code_once)) {
        sc_finder *finder = module->owner->finder;
        char *path = find_file(module, module->jitdump_path, module->jitdump_path);
        if (path) {
            log_request request = {finder, path, can_follow_jitdumps(module->owner)};
            sc_shelf_key key = {&kind, sc_name_of_text(finder->names, path), {request.is_followed}};
            module->code_log = sc_shelf_get(&finder->shelf, key, &request);
            sc_binary_note(sc_module_binary(module), path, module->code_log->outcome, NULL);
        }
        free(path);
        sc_once_end(&module->code_once);
    }
    return module->code_log;
}

const sc_jit_code *sc_generated_code_record(const sc_mapping *mapping, uint64_t ip)
{
    const sc_code_log *log = mapping->module->jitdump_path ? log_of(mapping->module) : NULL;
    if (!log)
        return NULL;
    if (mapping->module->is_followed)
        return &log->entries.items[mapping->file_offset];
    uint32_t index = sc_range_table_find(&log->newest, ip);
    return index == SC_NO_RANGE ? NULL : &log->entries.items[index];
}

// Beside a pipe, the map may not be written yet. A jitdump's module has none.
void sc_generated_code_preload(sc_module *module)
{
    const sc_modules *modules = module->owner;
    if (!modules->recorder->symbols.are_stored && modules->recorded_ns &&
        sc_span_ends_with(module->key.path, ".map"))
        load_perf_map(module);
}

sc_hit sc_generated_code_at(const sc_mapping *mapping, uint64_t ip)
{
    sc_module *module = mapping->module;
    if (module->owner->recorder->symbols.are_stored)
        return sc_hit_in_recording(module, ip);
    sc_hit hit = module->is_followed ? (sc_hit){0} : find_in_perf_map(module, ip);
    const sc_jit_code *code = sc_generated_code_record(mapping, ip);
    if (code && !hit.name)
        hit = sc_hit_of(code->address, code->size, code->name);
    if (code && hit.vaddr == code->address && hit.size == code->size)
        hit.code.jit = code;
    return hit;
}

static sc_logged_process *logged_process(const sc_modules *modules, uint32_t pid)
{
    const uint32_t *number = sc_map_find(&modules->logged_of_pid, pid);
    return number ? &modules->logged.items[*number] : NULL;
}

// A module never changes once it is mapped, so each jitdump of a process makes a new instance.
static sc_module *anonymous_module(sc_modules *modules, uint32_t pid, uint64_t instance)
{
    char path[sizeof PERF_MAP_FORMAT + sizeof "4294967295"];
    (void)snprintf(path, sizeof path, PERF_MAP_FORMAT, pid);
    sc_module_key key = {sc_span_of(path), .kind = SC_BINARY_SYMBOL_MAP, .instance = instance};
    return sc_modules_get(modules, key, pid, NULL);
}

sc_module *sc_generated_code_module(sc_modules *modules, uint32_t pid)
{
    const sc_logged_process *process = logged_process(modules, pid);
    if (process)
        return process->module->is_followed ? NULL : process->module;
    return anonymous_module(modules, pid, 0);
}

static void hand_over(sc_map_store *store, sc_maps *maps, const sc_module *from, sc_module *to)
{
    for (const sc_map_piece *piece = sc_maps_next(maps, 0); piece;) {
        sc_map_piece old = *piece;
        uint64_t offset = old.mapping->file_offset + (old.start - old.mapping->start);
        if (old.mapping->module == from)
            sc_maps_add(store, maps, sc_module_mapping(to, old.start, old.end - old.start, offset));
        piece = sc_maps_next(maps, old.end);
    }
}

void sc_generated_code_add_jitdump(sc_modules *modules, const sc_mmap *record, sc_map_store *store,
                                   sc_maps *maps)
{
    uint32_t pid = record->pid;
    sc_module_key key = {.path = record->path, .kind = SC_BINARY_SYMBOL_MAP, .instance = pid};
    bool is_new;
    sc_module *module = sc_modules_get(modules, key, pid, &is_new);
    const sc_module *anonymous = sc_generated_code_module(modules, pid);
    if (!is_new || !anonymous)
        return;
    const char *path = module->key.path.data;
    module->jitdump_path = path;
    const sc_code_log *log = can_follow_jitdumps(modules) ? log_of(module) : NULL;
    module->is_followed = log && log->entries.count && log->entries.items[0].time_ns;
    if (!module->is_followed) {
        module = anonymous_module(modules, pid, anonymous->key.instance + 1);
        module->jitdump_path = path;
        hand_over(store, maps, anonymous, module);
    }
    uint32_t number = sc_map_number(&modules->logged_of_pid, pid);
    SC_EXTEND(&modules->logged, number + 1);
    modules->logged.items[number] = (sc_logged_process){module};
}

void sc_generated_code_map(sc_modules *modules, uint32_t pid, uint64_t time_ns,
                           sc_mapping_list *out)
{
    sc_logged_process *process = logged_process(modules, pid);
    if (!process || !process->module->is_followed)
        return;
    const sc_jit_codes *entries = &process->module->code_log->entries;
    for (; process->mapped_count < entries->count; process->mapped_count++) {
        const sc_jit_code *code = &entries->items[process->mapped_count];
        if (code->time_ns > time_ns)
            break;
        SC_PUSH(out, sc_module_mapping(process->module, code->address, code->size,
                                       process->mapped_count));
    }
}
