#include "symbols/dex_methods.h"

#include "binary/dex.h"
#include "symbols/paths.h"

typedef struct {
    sc_module *module;
    size_t index; // Among its recorded symbols.
} method;

struct sc_dex_methods {
    SC_ARRAY(sc_module *) containers; // In file order, mapped or not.
    sc_once once;
    sc_keys names;
    SC_ARRAY(method) first_of_name; // By the number of the name.
};

sc_dex_methods *sc_dex_methods_create(sc_modules *modules)
{
    sc_dex_methods *methods = SC_NEW(sc_dex_methods);
    for (size_t i = 0; i < modules->info->files.count; i++) {
        const sc_recorded_file *file = &modules->info->files.items[i];
        if (file->kind != SC_FILE_DEX)
            continue;
        sc_module_key key = sc_modules_key(modules, file->path, SC_BINARY_ELF);
        SC_PUSH(&methods->containers, sc_modules_get(modules, key, 0, NULL));
    }
    return methods;
}

void sc_dex_methods_destroy(sc_dex_methods *methods)
{
    if (!methods)
        return;
    SC_ARRAY_DEINIT(&methods->containers);
    SC_ARRAY_DEINIT(&methods->first_of_name);
    sc_keys_deinit(&methods->names);
    free(methods);
}

// With no build id to go by, a container is another version if it contradicts a recorded symbol.
static bool agrees_with_recording(const sc_recorded_file *recorded, const sc_symbol_table *table)
{
    for (size_t i = 0; i < recorded->symbol_count; i++) {
        const sc_symbol *symbol = sc_symbol_table_find(table, recorded->symbols[i].vaddr);
        if (!symbol || symbol->vaddr != recorded->symbols[i].vaddr)
            return false;
    }
    return true;
}

static sc_outcome read_container(sc_module *module, sc_host_file *file, sc_symbol_table **out)
{
    sc_buffer bytes = {0};
    sc_symbol_table *table = sc_symbol_table_create(SC_PREFER_LAST_ALIAS);
    sc_error *error = sc_host_file_read(file, &bytes);
    const uint64_t *offsets = module->file->dex_offsets;
    for (size_t i = 0; !error && i < module->file->dex_count; i++) {
        if (i == 0 || offsets[i] != offsets[i - 1])
            error = sc_dex_parse(sc_buffer_span(&bytes), offsets[i], sc_symbol_table_sink(table));
    }
    sc_buffer_deinit(&bytes);
    table = sc_symbol_table_finish(table);
    sc_outcome outcome = error ? SC_TRIED_UNREADABLE : SC_TRIED_SERVES;
    if (!error && !agrees_with_recording(module->file, table))
        outcome = SC_TRIED_OTHER_FILE;
    sc_error_destroy(error);
    if (outcome == SC_TRIED_SERVES)
        *out = table;
    else
        sc_symbol_table_destroy(table);
    return outcome;
}

// Takes the path.
static void try_container(sc_module *module, char *path, sc_symbol_table **table)
{
    if (!*table) {
        sc_host_file *file = sc_host_files_find(&module->owner->finder->files, path);
        sc_binary_note(sc_module_binary(module), path,
                       file ? read_container(module, file, table) : SC_TRIED_MISSING, NULL);
    }
    free(path);
}

static void load_container(sc_module *module, sc_symbol_table **table)
{
    const char *path = module->key.path.data;
    const sc_root *root = module->owner->root;
    if (sc_span_starts_with(module->key.path, "dexfile_in_memory"))
        return;
    if (root)
        try_container(module, sc_path_below(root->path, path), table);
    if (module->owner->is_from_host)
        try_container(module, sc_format("%s", path), table);
}

sc_hit sc_dex_method_at(sc_module *module, uint64_t offset)
{
    sc_hit recorded = sc_hit_in_recording(module, offset);
    if (recorded.name)
        return recorded;
    if (sc_once_begin(&module->names_once)) {
        load_container(module, &module->perf_map);
        sc_once_end(&module->names_once);
    }
    return sc_hit_in_table(module->perf_map, offset);
}

static void index_names(sc_dex_methods *methods)
{
    for (size_t i = 0; i < methods->containers.count; i++) {
        sc_module *module = methods->containers.items[i];
        for (size_t j = 0; j < module->file->symbol_count; j++) {
            sc_span name = module->file->symbols[j].name;
            if (sc_keys_number(&methods->names, name.data, name.size) ==
                methods->first_of_name.count)
                SC_PUSH(&methods->first_of_name, (method){module, j});
        }
    }
}

bool sc_dex_method_named(sc_modules *modules, sc_span name, sc_frame *frame)
{
    sc_dex_methods *methods = modules->dex_methods;
    if (sc_once_begin(&methods->once)) {
        index_names(methods);
        sc_once_end(&methods->once);
    }
    uint32_t number;
    if (!sc_keys_find(&methods->names, name.data, name.size, &number))
        return false;
    method found = methods->first_of_name.items[number];
    sc_hit_name_frame(modules->finder, sc_hit_of_recorded(found.module, found.index), frame);
    frame->binary = sc_module_binary(found.module);
    frame->vaddr = frame->symbol_vaddr;
    return true;
}
