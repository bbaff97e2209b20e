// The side of the modules that takes records.
#include "symbols/modules.h"

#include <stdio.h>

#include "base/hash.h"
#include "symbols/dex_methods.h"
#include "symbols/generated_code.h"
#include "symbols/host.h"
#include "symbols/kernel.h"
#include "symbols/moved_text.h"
#include "symbols/paths.h"

enum { SYMBOL_MAP_PAGE = 4096 };

static sc_path_ids ids_of(const sc_modules *modules, sc_span path)
{
    uint32_t number;
    return sc_keys_find(&modules->id_paths, path.data, path.size, &number)
               ? modules->ids.items[number]
               : (sc_path_ids){0};
}

static sc_path_ids *ids_to_fill(sc_modules *modules, const sc_recorded_build_id *id)
{
    // Where perf found a vmlinux, it lists the kernel under that file's path.
    bool is_vmlinux =
        id->in_kernel && sc_span_starts_with(sc_span_base_name(sc_span_of(id->path)), "vmlinux");
    const char *path = is_vmlinux ? SC_KERNEL_NAME : id->path;
    uint32_t number = sc_keys_number(&modules->id_paths, path, strlen(path));
    SC_EXTEND(&modules->ids, number + 1);
    return &modules->ids.items[number];
}

static void index_build_ids(sc_modules *modules)
{
    for (size_t i = 0; i < modules->info->build_ids.count; i++) {
        const sc_recorded_build_id *id = &modules->info->build_ids.items[i];
        sc_path_ids *ids = ids_to_fill(modules, id);
        if (!sc_build_id_is_set(&ids->build_id))
            ids->build_id = id->id;
        else if (!modules->recorder->symbols.are_stored &&
                 !sc_build_id_equal(&ids->build_id, &id->id))
            ids->has_several_ids = true;
    }
}

static const sc_recorded_file *probe_files(const sc_modules *modules, sc_index_probe *probe,
                                           sc_span path)
{
    const sc_recorded_file *files = modules->info->files.items;
    for (uint32_t number; sc_index_next(&modules->files_by_path, probe, &number);) {
        if (sc_span_equal(files[number].path, path))
            return &files[number];
    }
    return NULL;
}

// Of several entries for one path, the last holds.
static void index_files(sc_modules *modules)
{
    for (size_t i = modules->info->files.count; i--;) {
        const sc_recorded_file *file = &modules->info->files.items[i];
        sc_index_probe probe = sc_index_start(&modules->files_by_path,
                                              sc_hash_bytes(file->path.data, file->path.size));
        if (!probe_files(modules, &probe, file->path))
            sc_index_add(&modules->files_by_path, probe, (uint32_t)i);
        modules->has_symbol_maps |= file->kind == SC_FILE_SYMBOL_MAP;
    }
}

const sc_recorded_file *sc_modules_stored_file(const sc_modules *modules, sc_span path)
{
    sc_index_probe probe = sc_index_search(sc_hash_bytes(path.data, path.size));
    return probe_files(modules, &probe, path);
}

sc_modules *sc_modules_create(sc_finder *finder, const sc_recording_info *info)
{
    sc_modules *modules = SC_NEW(sc_modules);
    modules->finder = finder;
    modules->info = info;
    modules->root = sc_finder_root_for(finder, info->path);
    modules->recorder = info->recorder;
    modules->recorded_ns = info->modified_s ? sc_host_file_time_ns(info->path) : 0;
    modules->is_from_host = sc_host_made(info);
    index_build_ids(modules);
    index_files(modules);
    modules->kernel = sc_kernel_create(modules);
    modules->dex_methods = sc_dex_methods_create(modules);
    return modules;
}

void sc_modules_destroy(sc_modules *modules)
{
    if (!modules)
        return;
    sc_dex_methods_destroy(modules->dex_methods);
    sc_kernel_destroy(modules->kernel);
    for (size_t i = 0; i < modules->list.count; i++) {
        sc_module *module = modules->list.items[i];
        sc_symbol_table_destroy(module->perf_map);
        sc_error_destroy(module->perf_map_fault);
        SC_ARRAY_DEINIT(&module->images);
        free(module->recorded_names);
    }
    SC_ARRAY_DEINIT(&modules->list);
    SC_ARRAY_DEINIT(&modules->logged);
    sc_map_deinit(&modules->logged_of_pid);
    SC_ARRAY_DEINIT(&modules->ids);
    sc_keys_deinit(&modules->id_paths);
    sc_index_deinit(&modules->files_by_path);
    sc_index_deinit(&modules->index);
    sc_arena_deinit(&modules->arena);
    free(modules);
}

void sc_modules_add_build_id(sc_modules *modules, const sc_recorded_build_id *id)
{
    *ids_to_fill(modules, id) = (sc_path_ids){id->id};
}

static bool keys_equal(const sc_module_key *a, const sc_module_key *b)
{
    return a->kind == b->kind && a->instance == b->instance && sc_span_equal(a->path, b->path) &&
           sc_build_id_equal(&a->build_id, &b->build_id);
}

static sc_module *add_module(sc_modules *modules, sc_module_key key, uint32_t pid)
{
    sc_module *module = SC_ARENA_NEW(&modules->arena, sc_module);
    module->key = key;
    module->key.path = sc_arena_copy_span(&modules->arena, key.path);
    module->owner = modules;
    module->file = sc_modules_stored_file(
        modules, key.kind == SC_BINARY_KERNEL ? sc_span_of(SC_KERNEL_NAME) : key.path);
    module->pid = pid;
    module->is_generated =
        key.kind == SC_BINARY_JIT_CACHE || key.kind == SC_BINARY_SYMBOL_MAP ||
        sc_path_has_base_name(key.path, "jitted-", ".so"); // From `perf inject --jit`.
    module->is_volatile = module->is_generated || sc_path_is_anonymous(key.path);
    SC_PUSH(&modules->list, module);
    return module;
}

sc_module *sc_modules_get(sc_modules *modules, sc_module_key key, uint32_t pid, bool *out_is_new)
{
    if (out_is_new)
        *out_is_new = false;
    uint64_t hash = sc_hash_bytes(key.path.data, key.path.size) + sc_hash_u64(key.instance);
    if (sc_build_id_is_set(&key.build_id))
        hash += sc_hash_bytes(&key.build_id, sizeof key.build_id);
    sc_index_probe probe = sc_index_start(&modules->index, hash);
    for (uint32_t number; sc_index_next(&modules->index, &probe, &number);) {
        if (keys_equal(&modules->list.items[number]->key, &key))
            return modules->list.items[number];
    }
    sc_index_add(&modules->index, probe, (uint32_t)modules->list.count);
    if (out_is_new)
        *out_is_new = true;
    return add_module(modules, key, pid);
}

sc_module_key sc_modules_key(const sc_modules *modules, sc_span path, sc_binary_kind kind)
{
    sc_path_ids ids = ids_of(modules, kind == SC_BINARY_KERNEL ? sc_span_of(SC_KERNEL_NAME) : path);
    const sc_recorded_file *file =
        kind == SC_BINARY_ELF ? sc_modules_stored_file(modules, path) : NULL;
    if (file && file->kind == SC_FILE_DEX)
        kind = SC_BINARY_DEX;
    if (file && file->kind == SC_FILE_SYMBOL_MAP)
        kind = SC_BINARY_SYMBOL_MAP;
    sc_module_key key = {.path = path, .kind = kind};
    // Two containers may have had different files at one path; nothing tells which this is.
    if (!ids.has_several_ids)
        key.build_id = ids.build_id;
    return key;
}

static bool is_32_bit_vdso(const sc_mmap *record)
{
    return sc_span_is(record->path, "[vdso]") && record->start <= UINT32_MAX;
}

// Whether this machine's file at the path could be the one that was mapped.
static bool may_be_on_host(const sc_modules *modules, const sc_mmap *record)
{
    if (modules->recorder->is_on_android)
        return modules->is_from_host;
    return record->inode || (modules->is_from_host && *modules->info->os_release);
}

// The stored symbols of a range of a JIT cache, if the range needs no module of its own.
static const sc_recorded_file *stored_jit_range(const sc_modules *modules, const sc_mmap *record,
                                                const sc_module_key *key)
{
    if (!record->is_jit || !modules->recorder->symbols.are_stored ||
        !sc_path_is_jit_range(key->path) || sc_build_id_is_set(&key->build_id))
        return NULL;
    const sc_recorded_file *file = sc_modules_stored_file(modules, key->path);
    return file && file->symbol_count ? file : NULL;
}

// NULL for a mapping that is better left out.
static sc_module *user_module(sc_modules *modules, const sc_mmap *record,
                              const sc_recorded_file **out_jit_range)
{
    sc_span path = record->path;
    bool is_jit_cache =
        sc_path_is_jit_range(path) || sc_path_has_base_name(path, "TemporaryFile", "");
    bool is_32_bit_system =
        modules->info->arch == SC_ARCH_X86 || modules->info->arch == SC_ARCH_ARM;
    if (!modules->recorder->is_on_android && !is_32_bit_system && is_32_bit_vdso(record))
        path = sc_span_of("[vdso32]"); // As perf calls it.
    sc_module_key key =
        sc_modules_key(modules, path, is_jit_cache ? SC_BINARY_JIT_CACHE : SC_BINARY_ELF);
    if (sc_build_id_is_set(&record->build_id))
        key.build_id = record->build_id;
    if (modules->recorder->symbols.reads_code_logs && !sc_build_id_is_set(&key.build_id)) {
        if (record->is_executable && sc_path_is_anonymous(path))
            return sc_generated_code_module(modules, record->pid);
        key.instance = record->inode;
    }
    *out_jit_range = stored_jit_range(modules, record, &key);
    if (*out_jit_range)
        key.path = sc_path_of_jit_cache(path);
    bool is_new;
    sc_module *module = sc_modules_get(modules, key, record->pid, &is_new);
    if (is_new)
        module->may_be_on_host = may_be_on_host(modules, record) && !is_32_bit_vdso(record);
    module->has_text |= record->is_executable && key.kind == SC_BINARY_ELF && !module->is_volatile;
    return module;
}

static sc_mapping mapping_of(sc_modules *modules, const sc_mmap *record)
{
    const sc_recorded_file *jit_range = NULL;
    sc_module *module = record->in_kernel ? sc_kernel_module(modules->kernel, record)
                                          : user_module(modules, record, &jit_range);
    if (!module)
        return (sc_mapping){0};
    // This is how perf records a kernel whose addresses it was not allowed to see.
    bool is_everywhere = modules->recorder->records.maps_hidden_kernel &&
                         module->key.kind == SC_BINARY_KERNEL && !record->start && !record->size;
    sc_mapping mapping = sc_module_mapping(
        module, record->start, is_everywhere ? UINT64_MAX : record->size, record->file_offset);
    mapping.jit_range = jit_range;
    mapping.is_jit = record->is_jit;
    mapping.is_volatile |= record->is_jit;
    return mapping;
}

void sc_modules_map(sc_modules *modules, const sc_mmap *record, sc_map_store *store, sc_maps *maps)
{
    // A mapping that starts at the very end is empty, and would share a key with a kernel symbol.
    if (record->start == UINT64_MAX)
        return;
    bool may_generate = modules->recorder->symbols.reads_code_logs && !record->in_kernel;
    if (may_generate && sc_moved_text_take(record, store, maps))
        return;
    if (may_generate && sc_path_has_base_name(record->path, "jit-", ".dump"))
        sc_generated_code_add_jitdump(modules, record, store, maps);
    sc_mapping mapping = mapping_of(modules, record);
    if (may_generate && mapping.module)
        sc_moved_text_join(maps, &mapping);
    sc_maps_add(store, maps, mapping);
}

sc_mapping sc_modules_map_kernel_symbol(sc_modules *modules, uint64_t start, uint64_t size,
                                        sc_span name)
{
    sc_module_key key = {.path = name, .kind = SC_BINARY_KERNEL_MODULE, .instance = UINT64_MAX};
    bool is_new;
    sc_module *module = sc_modules_get(modules, key, 0, &is_new);
    if (is_new)
        module->is_one_function = true;
    return sc_module_mapping(module, start, size, 0);
}

void sc_modules_map_new_process(sc_modules *modules, uint32_t pid, sc_mapping_list *out)
{
    if (!modules->has_symbol_maps)
        return;
    char path[sizeof "perf-4294967295.map"];
    (void)snprintf(path, sizeof path, "perf-%u.map", pid);
    sc_module_key key = sc_modules_key(modules, sc_span_of(path), SC_BINARY_ELF);
    if (key.kind != SC_BINARY_SYMBOL_MAP)
        return;
    sc_module *module = sc_modules_get(modules, key, pid, NULL);
    size_t first = out->count;
    for (size_t i = 0; i < module->file->symbol_count; i++) {
        const sc_recorded_symbol *symbol = &module->file->symbols[i];
        uint64_t start = symbol->vaddr & -(uint64_t)SYMBOL_MAP_PAGE;
        uint64_t end =
            (symbol->vaddr + symbol->size + SYMBOL_MAP_PAGE - 1) & -(uint64_t)SYMBOL_MAP_PAGE;
        if (out->count > first && start <= out->items[out->count - 1].end)
            out->items[out->count - 1].end = SC_MAX(out->items[out->count - 1].end, end);
        else if (start < end)
            SC_PUSH(out, sc_module_mapping(module, start, end - start, start));
    }
}

void sc_modules_map_generated_code(sc_modules *modules, uint32_t pid, uint64_t time_ns,
                                   sc_mapping_list *out)
{
    if (modules->logged.count)
        sc_generated_code_map(modules, pid, time_ns, out);
}

void sc_modules_set_recorded_kallsyms(sc_modules *modules, sc_span text)
{
    sc_kernel_set_recorded_kallsyms(modules->kernel, text);
}
