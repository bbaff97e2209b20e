#include "symbols/module.h"

#include "binary/demangle.h"
#include "symbols/host.h"

// How many recorded symbols are passed over in search of one that encloses them.
enum { DEEPEST_NESTING = 8 };

static sc_binary_identity identity_of(const sc_module *module, sc_span path)
{
    const sc_modules *owner = module->owner;
    sc_names *names = owner->finder->names;
    sc_binary_kind kind = module->key.kind;
    sc_binary_identity identity = {.path = sc_name_of(names, path),
                                   .root = owner->root,
                                   .build_id = module->key.build_id,
                                   .kind = kind};
    if (module->kernel_map && !owner->recorder->is_on_android)
        identity.os_release = sc_name_of_text(names, owner->info->os_release);
    if (module->may_be_on_host && !sc_build_id_is_set(&identity.build_id)) {
        identity.may_be_on_host = true;
        identity.inode = module->kernel_map ? 0 : module->key.instance;
        identity.recorded_ns = owner->recorded_ns;
    }
    return identity;
}

static const sc_binary *binary_at(const sc_module *module, sc_span path)
{
    const sc_modules *owner = module->owner;
    sc_binary_identity identity = identity_of(module, path);
    bool may_be_running =
        (!owner->recorder->is_on_android || owner->is_from_host) && !module->kernel_map;
    identity.pid = may_be_running && sc_host_is_contained(module->pid) ? module->pid : 0;
    return sc_finder_binary(owner->finder, &identity);
}

const sc_binary *sc_module_binary(sc_module *module)
{
    if (sc_once_begin(&module->once)) {
        bool is_kernel = module->key.kind == SC_BINARY_KERNEL;
        module->binary =
            binary_at(module, is_kernel ? sc_span_of(SC_KERNEL_NAME) : module->key.path);
        if (module->file)
            module->recorded_names =
                sc_alloc_zeroed(module->file->symbol_count, sizeof(sc_name_cache));
        sc_once_end(&module->once);
    }
    return module->binary;
}

const sc_binary *sc_module_range_binary(const sc_module *cache, const sc_recorded_file *range)
{
    return binary_at(cache, range->path);
}

sc_mapping sc_module_mapping(sc_module *module, uint64_t start, uint64_t size, uint64_t file_offset)
{
    return (sc_mapping){.start = start,
                        .end = start + SC_MIN(size, UINT64_MAX - start),
                        .file_offset = file_offset,
                        .module = module,
                        .is_volatile = module->is_volatile,
                        .is_interchangeable =
                            module->key.kind == SC_BINARY_SYMBOL_MAP && !module->is_followed};
}

sc_hit sc_hit_in_table(const sc_symbol_table *table, uint64_t vaddr)
{
    const sc_symbol *symbol = sc_symbol_table_find(table, vaddr);
    if (!symbol)
        return (sc_hit){.table = table, .sought = vaddr};
    return (sc_hit){symbol->vaddr,  symbol->size,
                    symbol->name,   .cache = sc_symbol_table_cache(table, symbol),
                    .table = table, .sought = vaddr};
}

sc_hit sc_hit_of_recorded(sc_module *module, size_t index)
{
    sc_binary_note_recording(sc_module_binary(module));
    const sc_recorded_symbol *symbol = &module->file->symbols[index];
    sc_hit hit = sc_hit_of(symbol->vaddr, symbol->size, symbol->name);
    hit.cache = &module->recorded_names[index];
    return hit;
}

// They are few and come sorted, so they are searched where they lie.
static const sc_recorded_symbol *recorded_symbol_at(const sc_recorded_file *file, uint64_t vaddr)
{
    const sc_recorded_symbol *symbols = file->symbols;
    size_t below = 0;
    for (size_t above = file->symbol_count; below < above;) {
        size_t middle = below + (above - below) / 2;
        if (symbols[middle].vaddr <= vaddr)
            below = middle + 1;
        else
            above = middle;
    }
    for (size_t back = 1; back <= SC_MIN(below, (size_t)DEEPEST_NESTING); back++) {
        const sc_recorded_symbol *symbol = &symbols[below - back];
        if (symbol->vaddr <= vaddr && vaddr - symbol->vaddr < symbol->size)
            return symbol;
    }
    return NULL;
}

sc_hit sc_hit_in_range(const sc_recorded_file *range, uint64_t vaddr)
{
    const sc_recorded_symbol *symbol = recorded_symbol_at(range, vaddr);
    return symbol ? sc_hit_of(symbol->vaddr, symbol->size, symbol->name) : (sc_hit){0};
}

sc_hit sc_hit_in_recording(sc_module *module, uint64_t vaddr)
{
    const sc_recorded_file *file = module->file;
    const sc_recorded_symbol *symbol = file ? recorded_symbol_at(file, vaddr) : NULL;
    return symbol ? sc_hit_of_recorded(module, (size_t)(symbol - file->symbols)) : (sc_hit){0};
}

sc_hit sc_hit_closer(sc_hit first, sc_hit second)
{
    return !first.name || (second.name && second.vaddr > first.vaddr) ? second : first;
}

void sc_hit_name_frame(const sc_finder *finder, sc_hit hit, sc_frame *frame)
{
    frame->code = hit.code;
    if (!hit.name)
        return;
    sc_name_cache uncached = {NULL, NULL};
    sc_name_cache *cache = hit.cache ? hit.cache : &uncached;
    // Threads that race here store the same values, and `shown` last.
    if (!cache->shown) {
        const sc_name *raw = sc_name_of(finder->names, sc_hit_name(hit));
        sc_buffer readable = {0};
        bool differs = !finder->options->no_demangle && sc_demangle(sc_name_span(raw), &readable);
        cache->raw = raw;
        cache->shown = differs ? sc_name_of(finder->names, sc_buffer_span(&readable)) : raw;
        sc_buffer_deinit(&readable);
    }
    frame->name = cache->shown;
    frame->raw_name = cache->raw;
    frame->symbol_vaddr = hit.vaddr;
    frame->symbol_size = hit.size;
}
