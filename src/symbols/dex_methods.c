#include "symbols/dex_methods.h"

#include "symbols/dex_files.h"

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

sc_hit sc_dex_method_at(sc_module *module, uint64_t offset, bool needs_lines)
{
    sc_hit hit = sc_hit_in_recording(module, offset);
    if (hit.name && !needs_lines)
        return hit;
    const sc_dex_method *found;
    const sc_placed_dex *placed = sc_dex_files_at(module, offset, &found);
    if (placed && !hit.name) {
        sc_buffer name = {0};
        sc_dex_add_name(placed->dex, found, &name);
        const sc_name *kept = sc_name_of(module->owner->finder->names, sc_buffer_span(&name));
        sc_buffer_deinit(&name);
        hit = sc_hit_of(found->address + placed->shift, found->size, sc_name_span(kept));
    }
    hit.code.dex = placed;
    return hit;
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
