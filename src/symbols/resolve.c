// The side of the modules that names addresses.
#include "binary/elf/plt.h"
#include "symbols/binary_files.h"
#include "symbols/dex_methods.h"
#include "symbols/generated_code.h"
#include "symbols/go_code.h"
#include "symbols/kernel.h"
#include "symbols/modules.h"

// False if no file says where in the binary the mapping lies; `*vaddr` is then only an offset.
static bool find_elf_vaddr(const sc_mapping *mapping, uint64_t ip, uint64_t *vaddr)
{
    sc_module *module = mapping->module;
    const sc_recorded_file *recorded = module->file;
    uint64_t offset = ip - mapping->start;
    // The recorded symbols hold for the recorder's own arithmetic.
    if (recorded && recorded->kind == SC_FILE_ELF) {
        *vaddr = offset + recorded->min_vaddr;
        if (recorded->has_min_vaddr_offset)
            *vaddr += mapping->file_offset - recorded->min_vaddr_offset;
        return true;
    }
    const sc_binary *binary = sc_module_binary(module);
    const sc_elf *elf = sc_binary_code_file(binary);
    if (!elf)
        elf = sc_host_file_elf(sc_binary_symbol_file(binary));
    sc_mapped_range range = {mapping->start, mapping->end - mapping->start, mapping->file_offset};
    if (elf && sc_elf_vaddr_of(elf, range, ip, vaddr))
        return true;
    *vaddr = offset + (module->owner->recorder->symbols.are_stored ? 0 : mapping->file_offset);
    return false;
}

static bool find_vaddr(const sc_mapping *mapping, uint64_t ip, uint64_t *vaddr)
{
    sc_binary_kind kind = mapping->module->key.kind;
    if (mapping->is_jit || kind == SC_BINARY_SYMBOL_MAP)
        *vaddr = ip;
    else if (kind == SC_BINARY_DEX)
        *vaddr = ip - mapping->start + mapping->file_offset;
    else
        return find_elf_vaddr(mapping, ip, vaddr);
    return true;
}

const sc_binary *sc_mapping_locate(const sc_mapping *mapping, uint64_t ip, uint64_t *out_vaddr)
{
    (void)find_vaddr(mapping, ip, out_vaddr);
    return mapping->jit_range ? sc_module_range_binary(mapping->module, mapping->jit_range)
                              : sc_module_binary(mapping->module);
}

// Linkers leave stubs unnamed, or name them in ways of their own, as mold's "puts$plt".
static sc_hit with_stubs_named(const sc_binary *binary, uint64_t vaddr, sc_hit function)
{
    if (!sc_binary_may_have_stub_at(binary, vaddr) ||
        (function.name && !sc_span_contains(sc_hit_name(function), "plt")))
        return function;
    sc_host_file *code = sc_binary_instruction_file(binary);
    if (!code || !sc_plt_covers(sc_host_file_elf(code), vaddr))
        return function;
    return sc_hit_closer(sc_hit_in_table(sc_host_file_plt(code), vaddr), function);
}

static sc_hit find_in_elf(sc_module *module, uint64_t vaddr, bool needs_lines)
{
    const sc_binary *binary = sc_module_binary(module);
    sc_hit recorded = sc_hit_in_recording(module, vaddr);
    if (recorded.name && module->is_generated)
        return recorded;
    // A file at hand may know better than the device did, but that is not worth a download.
    sc_host_file *file =
        recorded.name ? sc_binary_local_files(binary)->symbols : sc_binary_symbol_file(binary);
    sc_hit loaded =
        sc_hit_in_table(sc_host_file_functions(file, sc_modules_precedence(module->owner)), vaddr);
    sc_hit hit = module->owner->recorder->symbols.names_stubs
                     ? with_stubs_named(binary, vaddr, loaded)
                     : sc_hit_closer(recorded, loaded);
    return hit.name && !needs_lines ? hit : sc_go_code_at(module, vaddr, hit);
}

static sc_hit find_symbol(const sc_address *address, uint64_t *vaddr)
{
    const sc_mapping *mapping = address->mapping;
    uint64_t ip = address->ip;
    sc_module *module = mapping->module;
    if (module->is_one_function) {
        *vaddr = ip;
        return sc_hit_of(mapping->start, mapping->end - mapping->start, module->key.path);
    }
    if (!find_vaddr(mapping, ip, vaddr))
        return sc_hit_in_recording(module, *vaddr);
    switch (module->key.kind) {
    case SC_BINARY_DEX:
        return sc_dex_method_at(module, *vaddr, address->needs_lines);
    case SC_BINARY_SYMBOL_MAP:
        return sc_generated_code_at(mapping, ip);
    default:
        return find_in_elf(module, *vaddr, address->needs_lines);
    }
}

// A range gets a binary of its own only if that can tell more than the recording does.
static sc_hit find_in_jit_range(const sc_address *address, const sc_binary **binary)
{
    sc_module *cache = address->mapping->module;
    const sc_recorded_file *range = address->mapping->jit_range;
    sc_hit recorded = sc_hit_in_range(range, address->ip);
    if (!recorded.name || address->keep_jit_range || sc_binary_local_files(*binary)->saw_a_file)
        *binary = sc_module_range_binary(cache, range);
    sc_binary_note_recording(*binary);
    if (recorded.name)
        return recorded;
    sc_host_file *file = sc_binary_symbol_file(*binary);
    return sc_hit_in_table(sc_host_file_functions(file, sc_modules_precedence(cache->owner)),
                           address->ip);
}

const sc_binary *sc_modules_resolve(sc_modules *modules, const sc_address *address, sc_frame *out)
{
    *out = (sc_frame){.binary = modules->finder->unknown,
                      .vaddr = address->ip,
                      .flags = address->in_kernel ? SC_FRAME_KERNEL : 0};
    if (!address->mapping)
        return out->binary;
    sc_module *module = address->mapping->module;
    if (module->kernel_map)
        return sc_kernel_resolve(modules->kernel, address, out);
    out->binary = sc_module_binary(module);
    if (module->key.kind == SC_BINARY_DEX)
        out->flags |= SC_FRAME_INTERPRETED;
    if (module->is_generated)
        out->flags |= SC_FRAME_JIT;
    sc_hit hit = address->mapping->jit_range ? find_in_jit_range(address, &out->binary)
                                             : find_symbol(address, &out->vaddr);
    sc_hit_expect_upcoming(hit, address);
    sc_hit_name_frame(modules->finder, hit, out);
    return out->binary;
}

const struct sc_jit_code *sc_mapping_jit_code(const sc_mapping *mapping, uint64_t ip)
{
    return sc_generated_code_record(mapping, ip);
}

bool sc_modules_find_dex_method(sc_modules *modules, sc_span name, sc_frame *frame)
{
    return sc_dex_method_named(modules, name, frame);
}
