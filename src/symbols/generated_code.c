#include "symbols/generated_code.h"

#include "base/file.h"
#include "binary/jitdump.h"
#include "binary/perf_map.h"
#include "symbols/host.h"
#include "symbols/paths.h"

typedef sc_error *parser(sc_span bytes, sc_named_code_sink sink);

typedef struct {
    sc_module *module;
    parser *parse;
    sc_symbol_table *table; // Set by the first path that serves.
} reading;

// Takes the path.
static void try_path(reading *state, char *path)
{
    const sc_binary *binary = sc_module_binary(state->module);
    if (state->table) {
        free(path);
        return;
    }
    sc_outcome outcome = SC_TRIED_MISSING;
    if (sc_file_is_regular(path)) {
        sc_buffer bytes = {0};
        sc_symbol_table *table = sc_symbol_table_create(SC_PREFER_NEWEST);
        sc_error *error = sc_file_read_regular(path, &bytes);
        if (!error)
            error = sc_error_wrap(state->parse(sc_buffer_span(&bytes), sc_symbol_table_sink(table)),
                                  "%s", path);
        if (error)
            sc_log_message(state->module->owner->finder->log, SC_LOG_WARNING, "%s", error->message);
        sc_error_destroy(error);
        sc_buffer_deinit(&bytes);
        state->table = sc_symbol_table_finish(table);
        outcome = state->table ? SC_TRIED_SERVES : SC_TRIED_UNREADABLE;
    }
    sc_binary_note(binary, path, outcome, NULL);
    free(path);
}

// `inner_path` is the path as the process itself would give it.
static sc_symbol_table *load(sc_module *module, parser *parse, const char *path,
                             const char *inner_path)
{
    const sc_modules *modules = module->owner;
    reading state = {module, parse};
    try_path(&state, sc_path_beside(modules->info->path, sc_span_base_name(sc_span_of(path)).data));
    if (modules->root)
        try_path(&state, sc_path_below(modules->root->path, path));
    try_path(&state, sc_format("%s", path));
    if (modules->is_from_host)
        try_path(&state, sc_format("/proc/%u/root%s", module->pid, inner_path));
    return state.table;
}

static sc_hit find_in_perf_map(sc_module *module, uint64_t ip)
{
    sc_own_symbols *own = &module->own[SC_OWN_FILE];
    if (sc_once_begin(&own->once)) {
        char *inner_path = sc_format("/tmp/perf-%u.map", sc_host_inner_pid(module->pid));
        own->table = load(module, sc_perf_map_parse, module->key.path.data, inner_path);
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
        own->table = load(module, sc_jitdump_parse, path, path);
        sc_once_end(&own->once);
    }
    return sc_hit_in_table(own->table, ip);
}

sc_hit sc_generated_code_at(sc_module *module, uint64_t ip)
{
    if (!module->owner->is_linux_perf)
        return sc_hit_in_recording(module, ip);
    sc_hit hit = find_in_perf_map(module, ip);
    return hit.name.data ? hit : find_in_jitdump(module, ip);
}
