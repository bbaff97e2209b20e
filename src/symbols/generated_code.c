#include "symbols/generated_code.h"

#include <stdio.h>
#include <time.h>

#include "base/file.h"
#include "binary/jitdump.h"
#include "binary/perf_map.h"
#include "recording/format.h"
#include "symbols/host.h"
#include "symbols/paths.h"

#define PERF_MAP_FORMAT "/tmp/perf-%u.map"

typedef sc_error *parser(sc_span bytes, sc_named_code_sink sink);

// The entries of a jitdump. A mapping made from one has its index for a file offset.
struct sc_code_log {
    SC_ARRAY(sc_named_code) entries;
    size_t mapped_count;
    sc_arena names;
};

// Takes the path. Returns whether there is a file, whatever it holds.
static bool try_path(sc_module *module, char *path, parser *parse, sc_named_code_sink sink)
{
    sc_outcome outcome = SC_TRIED_MISSING;
    if (sc_file_is_regular(path)) {
        sc_buffer bytes = {0};
        sc_error *error = sc_file_read_regular(path, &bytes);
        outcome = error ? SC_TRIED_UNREADABLE : SC_TRIED_SERVES;
        if (!error)
            error = sc_error_wrap(parse(sc_buffer_span(&bytes), sink), "%s", path);
        if (error)
            sc_log_message(module->owner->finder->log, SC_LOG_WARNING, "%s", error->message);
        sc_error_destroy(error);
        sc_buffer_deinit(&bytes);
    }
    sc_binary_note(sc_module_binary(module), path, outcome, NULL);
    free(path);
    return outcome != SC_TRIED_MISSING;
}

// `inner_path` is the path as the process itself would give it.
static void read_names(sc_module *module, const char *path, const char *inner_path, parser *parse,
                       sc_named_code_sink sink)
{
    const sc_modules *modules = module->owner;
    const char *name = sc_span_base_name(sc_span_of(path)).data;
    if (try_path(module, sc_path_beside(modules->info->path, name), parse, sink))
        return;
    if (modules->root && try_path(module, sc_path_below(modules->root->path, path), parse, sink))
        return;
    // A container's own file comes first: this machine's could be that of an earlier process.
    char *contained = sc_format("/proc/%u/root%s", module->pid, inner_path);
    bool is_contained = modules->is_from_host && sc_file_is_regular(contained);
    (void)try_path(module, sc_format("%s", is_contained ? contained : path), parse, sink);
    free(contained);
}

static sc_symbol_table *read_table(sc_module *module, const char *path, const char *inner_path,
                                   parser *parse)
{
    sc_symbol_table *table = sc_symbol_table_create(SC_PREFER_NEWEST);
    read_names(module, path, inner_path, parse, sc_symbol_table_sink(table));
    return sc_symbol_table_finish(table);
}

static sc_hit find_in_perf_map(sc_module *module, uint64_t ip)
{
    sc_own_symbols *own = &module->own[SC_OWN_FILE];
    if (sc_once_begin(&own->once)) {
        char *inner_path = sc_format(PERF_MAP_FORMAT, sc_host_inner_pid(module->pid));
        own->table = read_table(module, module->key.path.data, inner_path, sc_perf_map_parse);
        free(inner_path);
        sc_once_end(&own->once);
    }
    return sc_hit_in_table(own->table, ip);
}

static sc_hit find_in_jitdump(sc_module *module, uint64_t ip)
{
    const char *path = module->jitdump_path;
    sc_own_symbols *own = &module->own[SC_OWN_JITDUMP];
    if (!path)
        return (sc_hit){0};
    if (sc_once_begin(&own->once)) {
        own->table = read_table(module, path, path, sc_jitdump_parse);
        sc_once_end(&own->once);
    }
    return sc_hit_in_table(own->table, ip);
}

sc_hit sc_generated_code_at(const sc_mapping *mapping, uint64_t ip)
{
    sc_module *module = mapping->module;
    if (module->owner->recorder->symbols.are_stored)
        return sc_hit_in_recording(module, ip);
    if (module->code_log) {
        const sc_named_code *code = &module->code_log->entries.items[mapping->file_offset];
        return sc_hit_of(code->address, code->size, code->name);
    }
    sc_hit hit = find_in_perf_map(module, ip);
    return hit.name ? hit : find_in_jitdump(module, ip);
}

static sc_module *module_with_log(const sc_modules *modules, uint32_t pid)
{
    const uint32_t *number = sc_map_find(&modules->logged_of_pid, pid);
    return number ? modules->logged.items[*number] : NULL;
}

sc_module *sc_generated_code_module(sc_modules *modules, uint32_t pid)
{
    if (module_with_log(modules, pid))
        return NULL;
    char path[sizeof PERF_MAP_FORMAT + sizeof "4294967295"];
    (void)snprintf(path, sizeof path, PERF_MAP_FORMAT, pid);
    sc_module_key key = {.path = sc_span_of(path), .kind = SC_BINARY_SYMBOL_MAP};
    return sc_modules_get(modules, key, pid, NULL);
}

static void add_entry(void *context, const sc_named_code *code)
{
    sc_code_log *log = context;
    sc_named_code entry = *code;
    entry.name = sc_arena_copy_span(&log->names, code->name);
    if (entry.time_ns && entry.size)
        SC_PUSH(&log->entries, entry);
}

// What comes through a pipe is still being recorded, and its jitdump still being written.
static bool can_follow_jitdumps(const sc_modules *modules)
{
    const sc_attr *attr = modules->info->attrs.items;
    return modules->recorded_ns && modules->info->attrs.count &&
           attr->flags & SC_ATTR_USE_CLOCK_ID && attr->clock_id == CLOCK_MONOTONIC;
}

void sc_generated_code_add_jitdump(sc_modules *modules, uint32_t pid, sc_span path)
{
    sc_module_key key = {.path = path, .kind = SC_BINARY_SYMBOL_MAP, .instance = pid};
    bool is_new;
    sc_module *dump = sc_modules_get(modules, key, pid, &is_new);
    sc_module *anonymous = sc_generated_code_module(modules, pid);
    if (!is_new || !anonymous)
        return;
    const char *kept_path = dump->key.path.data;
    if (can_follow_jitdumps(modules)) {
        dump->code_log = SC_NEW(sc_code_log);
        read_names(dump, kept_path, kept_path, sc_jitdump_parse,
                   (sc_named_code_sink){add_entry, dump->code_log});
    }
    if (dump->code_log && dump->code_log->entries.count) {
        sc_map_insert(&modules->logged_of_pid, pid, (uint32_t)modules->logged.count);
        SC_PUSH(&modules->logged, dump);
    } else {
        anonymous->jitdump_path = kept_path;
    }
}

void sc_generated_code_map(sc_modules *modules, uint32_t pid, uint64_t time_ns,
                           sc_mapping_list *out)
{
    sc_module *module = module_with_log(modules, pid);
    sc_code_log *log = module ? module->code_log : NULL;
    for (; log && log->mapped_count < log->entries.count; log->mapped_count++) {
        const sc_named_code *code = &log->entries.items[log->mapped_count];
        if (code->time_ns > time_ns)
            break;
        SC_PUSH(out, sc_module_mapping(module, code->address, code->size, log->mapped_count));
    }
}

void sc_code_log_destroy(sc_code_log *log)
{
    if (!log)
        return;
    SC_ARRAY_DEINIT(&log->entries);
    sc_arena_deinit(&log->names);
    free(log);
}
