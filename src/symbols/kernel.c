// The kernel is loaded at a new address on each boot. A vmlinux has link-time addresses, and a
// kallsyms list those of one boot; both are shifted so that a reference symbol lands where the
// recording says it was. Modules move on their own, so a list from another boot cannot name them.
#include "symbols/kernel.h"

#include "base/file.h"
#include "binary/elf/relocatable.h"
#include "binary/elf/symbols.h"
#include "symbols/binary_files.h"
#include "symbols/host.h"
#include "symbols/paths.h"

#define HOST_KALLSYMS "/proc/kallsyms"

struct sc_kernel_map {
    sc_kernel *kernel;
    sc_mapped_range range; // Of the first mapping.
    sc_once once;
    uint64_t shift; // From an address to that in the module's file.
};

// A source of symbols, and what to add to a recorded address to look it up there.
typedef struct {
    sc_once once;
    const sc_symbol_table *table;
    uint64_t shift;
} shifted_table;

struct sc_kernel {
    sc_modules *modules;
    sc_module *image; // That of the kernel's own mapping, once it has been seen.
    // Once samples are under way `image` must not change, or their names would depend on timing.
    // A kernel that is mapped that late gets an object of its own, for the mappings from then on.
    bool is_settled;
    sc_kernel *successor;
    sc_buffer recorded_kallsyms;
    sc_symbol_table *recorded_table;
    shifted_table vmlinux;
    shifted_table cached_kallsyms; // From perf's cache.
    shifted_table kallsyms;        // The best list from anywhere.
};

typedef struct {
    sc_span name;
    uint64_t address; // 0 if it was hidden from the recorder.
} reference_symbol;

sc_kernel *sc_kernel_create(sc_modules *modules)
{
    sc_kernel *kernel = SC_NEW(sc_kernel);
    kernel->modules = modules;
    kernel->image = sc_kernel_module(kernel, &(sc_mmap){.path = sc_span_of("[bpf]")});
    return kernel;
}

void sc_kernel_destroy(sc_kernel *kernel)
{
    while (kernel) {
        sc_kernel *successor = kernel->successor;
        sc_buffer_deinit(&kernel->recorded_kallsyms);
        sc_symbol_table_destroy(kernel->recorded_table);
        free(kernel);
        kernel = successor;
    }
}

void sc_kernel_settle(sc_modules *modules)
{
    modules->kernel->is_settled = true;
}

static bool is_image(const sc_module *module)
{
    return sc_span_starts_with(module->key.path, SC_KERNEL_NAME);
}

// Returns the object that serves the mappings from now on.
static sc_kernel *adopt_if_first_image(sc_kernel *kernel, sc_module *module)
{
    if (kernel->successor)
        return kernel->successor;
    if (!is_image(module) || is_image(kernel->image))
        return kernel;
    if (kernel->is_settled) {
        kernel->successor = SC_NEW(sc_kernel);
        kernel->successor->modules = kernel->modules;
        sc_kernel_set_recorded_kallsyms(kernel->successor,
                                        sc_buffer_span(&kernel->recorded_kallsyms));
        kernel = kernel->successor;
    }
    kernel->image = module;
    return kernel;
}

sc_module *sc_kernel_module(sc_kernel *kernel, const sc_mmap *record)
{
    sc_modules *modules = kernel->modules;
    bool is_kernel = sc_span_starts_with(record->path, SC_KERNEL_NAME) ||
                     sc_span_starts_with(record->path, "[bpf]");
    sc_module_key key = sc_modules_key(modules, record->path,
                                       is_kernel ? SC_BINARY_KERNEL : SC_BINARY_KERNEL_MODULE);
    key.instance = record->start;
    if (sc_build_id_is_set(&record->build_id))
        key.build_id = record->build_id;
    sc_module *module = sc_modules_get(modules, key, 0, NULL);
    if (!module->kernel_map) {
        module->kernel_map = SC_ARENA_NEW(&modules->arena, sc_kernel_map);
        module->kernel_map->kernel = adopt_if_first_image(kernel, module);
        module->kernel_map->range =
            (sc_mapped_range){record->start, record->size, record->file_offset};
    }
    return module;
}

void sc_kernel_set_recorded_kallsyms(sc_kernel *kernel, sc_span text)
{
    if (!text.size)
        return;
    kernel->recorded_kallsyms.count = 0;
    sc_buffer_add(&kernel->recorded_kallsyms, text);
}

// Linux perf names the symbol in the mapping's path and gives its address as the file offset.
static reference_symbol reference_of(const sc_kernel *kernel)
{
    const sc_module *image = kernel->image;
    sc_span name = sc_span_skip(image->key.path, strlen(SC_KERNEL_NAME));
    const sc_mapped_range *range = &image->kernel_map->range;
    if (kernel->modules->recorder->symbols.anchors_kernel_by_name && name.size)
        return (reference_symbol){name, range->file_offset};
    return (reference_symbol){sc_span_of("_stext"), range->start};
}

static bool find_link_address(const sc_kernel *kernel, const sc_elf *vmlinux, uint64_t *out)
{
    if (kernel->modules->recorder->symbols.anchors_kernel_by_name)
        return sc_elf_symbol_value(vmlinux, reference_of(kernel).name, out);
    const sc_elf_section *text = sc_elf_section_named(vmlinux, ".text");
    *out = text ? text->vaddr : 0;
    return *out != 0;
}

static void use_kallsyms(sc_kernel *kernel, const char *path, const sc_kallsyms *kallsyms,
                         bool may_have_moved, shifted_table *out)
{
    reference_symbol reference = reference_of(kernel);
    const sc_symbol *listed = may_have_moved && reference.address
                                  ? sc_symbol_table_named(kallsyms->table, reference.name)
                                  : NULL;
    out->table = kallsyms->table;
    out->shift = listed ? listed->vaddr - reference.address : 0;
    sc_outcome failure = kallsyms->hides_addresses ? SC_TRIED_HIDDEN : SC_TRIED_UNREADABLE;
    sc_binary_note(sc_module_binary(kernel->image), path,
                   kallsyms->table ? SC_TRIED_SERVES : failure, NULL);
}

// NULL if there is no such file.
static const sc_kallsyms *kallsyms_at(sc_kernel *kernel, const char *path)
{
    sc_host_file *file = sc_host_files_find(&kernel->modules->finder->files, path);
    if (!file)
        sc_binary_note(sc_module_binary(kernel->image), path, SC_TRIED_MISSING, NULL);
    return file ? sc_host_file_kallsyms(file) : NULL;
}

// Without a build id, only a kernel that lies exactly where the recorded one did is believed.
static bool lies_as_recorded(const sc_kernel *kernel, const sc_symbol_table *table)
{
    reference_symbol reference = reference_of(kernel);
    const sc_symbol *first = sc_symbol_table_named(table, reference.name);
    const sc_symbol *last = sc_symbol_table_named(table, sc_span_of("_etext"));
    const sc_mapped_range *range = &kernel->image->kernel_map->range;
    return first && first->vaddr == reference.address &&
           (*kernel->modules->info->os_release ||
            (last && last->vaddr == range->start + range->size));
}

static void try_host_kallsyms(sc_kernel *kernel)
{
    const sc_modules *modules = kernel->modules;
    const sc_binary *binary = sc_module_binary(kernel->image);
    bool has_id = sc_build_id_is_set(&binary->build_id);
    if (!has_id && !(!modules->recorder->is_on_android && modules->is_from_host))
        return;
    sc_build_id running = sc_host_kernel_build_id();
    if (has_id && !sc_build_id_equal(&running, &binary->build_id)) {
        sc_binary_note(binary, HOST_KALLSYMS, SC_TRIED_OTHER_BUILD, &running);
        return;
    }
    if (!reference_of(kernel).address && !sc_host_was_up_at(modules->recorded_ns))
        return;
    const sc_kallsyms *kallsyms = kallsyms_at(kernel, HOST_KALLSYMS);
    if (!kallsyms)
        return;
    if (has_id || !kallsyms->table || lies_as_recorded(kernel, kallsyms->table))
        use_kallsyms(kernel, HOST_KALLSYMS, kallsyms, true, &kernel->kallsyms);
    else
        sc_binary_note(binary, HOST_KALLSYMS, SC_TRIED_OTHER_FILE, &running);
}

// Where `scorch archive` puts it.
static void try_archived_kallsyms(sc_kernel *kernel)
{
    const sc_modules *modules = kernel->modules;
    const sc_build_id *id = &sc_module_binary(kernel->image)->build_id;
    bool has_id = sc_build_id_is_set(id);
    bool is_anchored = modules->recorder->symbols.anchors_kernel_by_name;
    if (!modules->root || (!has_id && !is_anchored))
        return;
    char *path = has_id
                     ? sc_format("%s/%s/kallsyms", modules->root->path, sc_build_id_format(id).hex)
                     : sc_path_below(modules->root->path, "kallsyms");
    const sc_kallsyms *kallsyms = sc_file_is_regular(path) ? kallsyms_at(kernel, path) : NULL;
    if (kallsyms && kallsyms->table && (has_id || lies_as_recorded(kernel, kallsyms->table)))
        use_kallsyms(kernel, path, kallsyms, is_anchored, &kernel->kallsyms);
    free(path);
}

static void load_cached_kallsyms(sc_kernel *kernel)
{
    const sc_binary *binary = sc_module_binary(kernel->image);
    if (kernel->modules->recorder->is_on_android || !sc_build_id_is_set(&binary->build_id) ||
        !reference_of(kernel).address)
        return;
    char *entry = sc_perf_cache_path(SC_KERNEL_NAME, &binary->build_id);
    char *path = sc_format("%s/kallsyms", entry);
    const sc_kallsyms *kallsyms = kallsyms_at(kernel, path);
    if (kallsyms)
        use_kallsyms(kernel, path, kallsyms, true, &kernel->cached_kallsyms);
    free(entry);
    free(path);
}

static const shifted_table *cached_kallsyms_of(sc_kernel *kernel)
{
    if (sc_once_begin(&kernel->cached_kallsyms.once)) {
        load_cached_kallsyms(kernel);
        sc_once_end(&kernel->cached_kallsyms.once);
    }
    return &kernel->cached_kallsyms;
}

static void load_kallsyms(sc_kernel *kernel)
{
    const sc_finder *finder = kernel->modules->finder;
    shifted_table *best = &kernel->kallsyms;
    if (finder->options->kallsyms)
        use_kallsyms(kernel, finder->options->kallsyms, &finder->given_kallsyms,
                     kernel->modules->recorder->symbols.anchors_kernel_by_name, best);
    if (!best->table && kernel->recorded_kallsyms.count) {
        sc_kallsyms kallsyms = sc_kallsyms_parse(sc_buffer_span(&kernel->recorded_kallsyms));
        kernel->recorded_table = kallsyms.table;
        use_kallsyms(kernel, "the recording's kallsyms", &kallsyms, false, best);
    }
    if (!best->table)
        try_archived_kallsyms(kernel);
    if (!best->table)
        try_host_kallsyms(kernel);
    if (!best->table) {
        best->table = cached_kallsyms_of(kernel)->table;
        best->shift = kernel->cached_kallsyms.shift;
    }
    if (!best->table && !reference_of(kernel).address)
        sc_binary_note(sc_module_binary(kernel->image), "the recording's kernel mapping",
                       SC_TRIED_HIDDEN, NULL);
}

// /proc/kallsyms is slow to read. perf's copy may be of another boot, which only matters to
// modules.
static const shifted_table *kallsyms_of(sc_kernel *kernel, bool is_for_image)
{
    if (is_for_image && !kernel->modules->finder->options->kallsyms &&
        cached_kallsyms_of(kernel)->table)
        return &kernel->cached_kallsyms;
    if (sc_once_begin(&kernel->kallsyms.once)) {
        load_kallsyms(kernel);
        sc_once_end(&kernel->kallsyms.once);
    }
    return &kernel->kallsyms;
}

void sc_kernel_preload(sc_module *module)
{
    sc_kernel *kernel = module->kernel_map->kernel;
    // Only what `load_vmlinux` would look at: `scorch symbols` lists each place that was tried.
    if (is_image(module) && !kernel->modules->finder->options->vmlinux &&
        !kernel->modules->recorder->symbols.are_stored &&
        !sc_binary_local_files(sc_module_binary(kernel->image))->symbols)
        kallsyms_of(kernel, true);
}

static void load_vmlinux(sc_kernel *kernel)
{
    const sc_modules *modules = kernel->modules;
    const sc_binary *binary = sc_module_binary(kernel->image);
    sc_host_file *file = sc_binary_local_files(binary)->symbols;
    // A vmlinux is too large to download for what is known already.
    if (!file && !kernel->image->file && !kallsyms_of(kernel, true)->table)
        file = sc_binary_symbol_file(binary);
    uint64_t linked;
    if (!file || !find_link_address(kernel, sc_host_file_elf(file), &linked))
        return;
    uint64_t loaded = reference_of(kernel).address;
    if (!loaded) {
        sc_log_message(modules->finder->log, SC_LOG_WARNING,
                       "%s: not used, as %s does not say where the kernel was loaded; record as "
                       "root or with kernel.kptr_restrict=0",
                       sc_host_file_path(file), modules->info->path);
        return;
    }
    kernel->vmlinux.table = sc_host_file_functions(file, sc_modules_precedence(modules));
    kernel->vmlinux.shift = linked - loaded;
}

static const shifted_table *vmlinux_of(sc_kernel *kernel)
{
    if (sc_once_begin(&kernel->vmlinux.once)) {
        load_vmlinux(kernel);
        sc_once_end(&kernel->vmlinux.once);
    }
    return &kernel->vmlinux;
}

// Among the symbols that have the addresses of the recorded boot, or can be given them.
static sc_hit find_at_run_time(sc_kernel *kernel, uint64_t ip, bool is_in_image)
{
    sc_hit recorded = sc_hit_in_recording(kernel->image, ip);
    if (recorded.name && !kernel->modules->finder->options->kallsyms)
        return recorded;
    const shifted_table *kallsyms = kallsyms_of(kernel, is_in_image);
    if (kallsyms->shift && !is_in_image)
        return recorded;
    sc_hit listed = sc_hit_in_table(kallsyms->table, ip + kallsyms->shift);
    listed.vaddr -= kallsyms->shift;
    return sc_hit_closer(listed, recorded);
}

static sc_hit find_in_image(sc_kernel *kernel, const sc_address *address, uint64_t *vaddr)
{
    *vaddr = address->ip;
    bool is_in_image = is_image(address->mapping->module);
    const shifted_table *vmlinux = is_in_image ? vmlinux_of(kernel) : NULL;
    if (!vmlinux || !vmlinux->table)
        return find_at_run_time(kernel, address->ip, is_in_image);
    sc_hit hit = sc_hit_in_table(vmlinux->table, address->ip + vmlinux->shift);
    if (hit.name) {
        *vaddr += vmlinux->shift;
        return hit;
    }
    return find_at_run_time(kernel, address->ip, true);
}

// The first function that the kernel lists in a module tells where the module's code was put.
static uint64_t find_module_shift(sc_kernel *kernel, sc_mapped_range range, sc_host_file *file)
{
    const sc_symbol_table *functions =
        sc_host_file_functions(file, sc_modules_precedence(kernel->modules));
    const shifted_table *kallsyms = kallsyms_of(kernel, false);
    size_t count;
    const sc_symbol *listed = sc_symbol_table_all(kallsyms->shift ? NULL : kallsyms->table, &count);
    for (size_t i = 0; i < count; i++) {
        if (listed[i].vaddr - range.start >= range.size || listed[i].name[0] == '$')
            continue;
        const sc_symbol *own =
            sc_symbol_table_named(functions, sc_kallsyms_plain_name(listed[i].name));
        if (own)
            return own->vaddr - listed[i].vaddr;
        break;
    }
    return -(range.start + sc_elf_code_before_text(sc_elf_headers_of(sc_host_file_elf(file))));
}

static sc_hit find_in_module(sc_kernel *kernel, const sc_address *address, uint64_t *vaddr)
{
    sc_module *module = address->mapping->module;
    sc_kernel_map *map = module->kernel_map;
    sc_host_file *file = sc_binary_local_files(sc_module_binary(module))->symbols;
    const sc_symbol_table *functions =
        sc_host_file_functions(file, sc_modules_precedence(kernel->modules));
    if (sc_once_begin(&map->once)) {
        map->shift = -map->range.start;
        if (module->file)
            map->shift += module->file->min_vaddr - module->file->min_vaddr_offset;
        else if (functions)
            map->shift = find_module_shift(kernel, map->range, file);
        sc_once_end(&map->once);
    }
    *vaddr = address->ip + map->shift;
    return sc_hit_closer(sc_hit_in_recording(module, *vaddr), sc_hit_in_table(functions, *vaddr));
}

// Linux perf keeps the module as the binary, and so leaves it out of the name.
static sc_hit as_perf_names_it(sc_hit hit, const sc_mapping *mapping)
{
    if (!hit.name || hit.vaddr < mapping->start)
        return (sc_hit){0};
    sc_span name = sc_hit_name(hit);
    return sc_hit_of(hit.vaddr, hit.size, sc_span_next_field(&name, ' '));
}

const sc_binary *sc_kernel_resolve(sc_kernel *kernel, const sc_address *address, sc_frame *frame)
{
    const sc_modules *modules = kernel->modules;
    sc_module *module = address->mapping->module;
    kernel = module->kernel_map->kernel;
    bool is_module = module->key.kind == SC_BINARY_KERNEL_MODULE;
    const sc_binary *searched = sc_module_binary(is_module ? module : kernel->image);
    frame->binary = searched;
    sc_hit hit = is_module ? find_in_module(kernel, address, &frame->vaddr)
                           : find_in_image(kernel, address, &frame->vaddr);
    if (is_module && !hit.name) {
        hit = find_at_run_time(kernel, address->ip, false);
        if (!modules->recorder->symbols.are_stored) {
            hit = as_perf_names_it(hit, address->mapping);
            hit.vaddr += module->kernel_map->shift;
            if (hit.name)
                sc_binary_note(searched, "the kernel's kallsyms", SC_TRIED_SERVES, NULL);
        } else {
            searched = sc_module_binary(kernel->image);
            frame->binary = address->keep_module ? frame->binary : searched;
            frame->vaddr = address->ip;
        }
    }
    sc_hit_expect_upcoming(hit, address);
    sc_hit_name_frame(modules->finder, hit, frame);
    return searched;
}
