#include "symbols/module.h"

#include "binary/demangle.h"

// How many recorded symbols are passed over in search of one that encloses them.
enum { DEEPEST_NESTING = 8 };

static sc_binary_identity identity_of(const sc_module *module)
{
    const sc_modules *owner = module->owner;
    sc_names *names = owner->finder->names;
    sc_binary_kind kind = module->key.kind;
    sc_span path = kind == SC_BINARY_KERNEL ? sc_span_of(SC_KERNEL_NAME) : module->key.path;
    sc_binary_identity identity = {.path = sc_name_of(names, path),
                                   .root = owner->root,
                                   .build_id = module->key.build_id,
                                   .kind = kind};
    if (module->kernel_map && owner->is_linux_perf)
        identity.os_release = sc_name_of_text(names, owner->info->os_release);
    if (module->may_be_on_host && !sc_build_id_is_set(&identity.build_id)) {
        identity.may_be_on_host = true;
        identity.inode = module->kernel_map ? 0 : module->key.instance;
        identity.recorded_ns = owner->recorded_ns;
    }
    return identity;
}

const sc_binary *sc_module_binary(sc_module *module)
{
    if (sc_once_begin(&module->once)) {
        const sc_modules *owner = module->owner;
        sc_binary_identity identity = identity_of(module);
        bool may_be_running = (owner->is_linux_perf || owner->is_from_host) && !module->kernel_map;
        module->binary =
            sc_finder_binary(owner->finder, &identity, may_be_running ? module->pid : 0);
        if (module->file)
            module->recorded_names =
                sc_alloc_zeroed(module->file->symbol_count, sizeof(sc_name_cache));
        if (module->key.kind == SC_BINARY_DEX || module->key.kind == SC_BINARY_SYMBOL_MAP)
            module->own = sc_alloc_zeroed(SC_OWN_SOURCES, sizeof(sc_own_symbols));
        sc_once_end(&module->once);
    }
    return module->binary;
}

sc_mapping sc_module_mapping(sc_module *module, uint64_t start, uint64_t size, uint64_t file_offset)
{
    return (sc_mapping){.start = start,
                        .end = start + SC_MIN(size, UINT64_MAX - start),
                        .file_offset = file_offset,
                        .module = module,
                        .is_volatile = module->is_volatile};
}

sc_hit sc_hit_in_table(const sc_symbol_table *table, uint64_t vaddr)
{
    const sc_symbol *symbol = sc_symbol_table_find(table, vaddr);
    if (!symbol)
        return (sc_hit){0};
    return (sc_hit){symbol->vaddr, symbol->size, sc_span_of(symbol->name),
                    sc_symbol_table_cache(table, symbol)};
}

sc_hit sc_hit_of_recorded(sc_module *module, size_t index)
{
    atomic_bool *named = &sc_module_binary(module)->search->named_by_recording;
    if (!*named)
        *named = true;
    const sc_recorded_symbol *symbol = &module->file->symbols[index];
    sc_span name = symbol->name.data ? symbol->name : sc_span_of("");
    return (sc_hit){symbol->vaddr, symbol->size, name, &module->recorded_names[index]};
}

// They are few and come sorted, so they are searched where they lie.
sc_hit sc_hit_in_recording(sc_module *module, uint64_t vaddr)
{
    if (!module->file)
        return (sc_hit){0};
    const sc_recorded_symbol *symbols = module->file->symbols;
    size_t below = 0;
    for (size_t above = module->file->symbol_count; below < above;) {
        size_t middle = below + (above - below) / 2;
        if (symbols[middle].vaddr <= vaddr)
            below = middle + 1;
        else
            above = middle;
    }
    for (size_t back = 1; back <= SC_MIN(below, (size_t)DEEPEST_NESTING); back++) {
        const sc_recorded_symbol *symbol = &symbols[below - back];
        if (symbol->vaddr <= vaddr && vaddr - symbol->vaddr < symbol->size)
            return sc_hit_of_recorded(module, below - back);
    }
    return (sc_hit){0};
}

sc_hit sc_hit_closer(sc_hit first, sc_hit second)
{
    return !first.name.data || (second.name.data && second.vaddr > first.vaddr) ? second : first;
}

void sc_hit_name_frame(const sc_finder *finder, sc_hit hit, sc_frame *frame)
{
    if (!hit.name.data)
        return;
    sc_name_cache uncached = {NULL, NULL};
    sc_name_cache *cache = hit.cache ? hit.cache : &uncached;
    // Threads that race here store the same values, and `shown` last.
    if (!cache->shown) {
        const sc_name *raw = sc_name_of(finder->names, hit.name);
        sc_buffer readable = {0};
        bool differs = !finder->options->no_demangle && sc_demangle(hit.name, &readable);
        cache->raw = raw;
        cache->shown = differs ? sc_name_of(finder->names, sc_buffer_span(&readable)) : raw;
        sc_buffer_deinit(&readable);
    }
    frame->name = cache->shown;
    frame->raw_name = cache->raw;
    frame->symbol_vaddr = hit.vaddr;
    frame->symbol_size = hit.size;
}
