#include "symbols/preloads.h"

#include "platform/threads.h"
#include "recording/format.h"
#include "symbols/binary_files.h"
#include "symbols/generated_code.h"
#include "symbols/kernel.h"

struct sc_preloads {
    size_t considered_count; // Of the modules' list.
    sc_lock lock;            // Guards those below.
    SC_ARRAY(sc_module *) listed;
    size_t taken_count;
};

sc_preloads *sc_preloads_create(void)
{
    sc_preloads *preloads = SC_NEW(sc_preloads);
    sc_lock_init(&preloads->lock);
    return preloads;
}

void sc_preloads_destroy(sc_preloads *preloads)
{
    sc_lock_deinit(&preloads->lock);
    SC_ARRAY_DEINIT(&preloads->listed);
    free(preloads);
}

static bool samples_kernel(const sc_recording_info *info)
{
    for (size_t i = 0; i < info->attrs.count; i++)
        if (!info->attrs.items[i].is_dummy &&
            !(info->attrs.items[i].flags & SC_ATTR_EXCLUDE_KERNEL))
            return true;
    return false;
}

// Recorders keep the build ids of the files that were sampled.
static bool is_likely_needed(const sc_module *module)
{
    if (module->key.kind == SC_BINARY_KERNEL)
        return module->kernel_map && samples_kernel(module->owner->info);
    return module->key.kind == SC_BINARY_SYMBOL_MAP ||
           (module->has_text && sc_build_id_is_set(&module->key.build_id));
}

void sc_preloads_list(sc_preloads *preloads, const sc_modules *modules)
{
    if (preloads->considered_count == modules->list.count)
        return;
    sc_lock_acquire(&preloads->lock);
    for (; preloads->considered_count < modules->list.count; preloads->considered_count++) {
        sc_module *module = modules->list.items[preloads->considered_count];
        if (is_likely_needed(module))
            SC_PUSH(&preloads->listed, module);
    }
    sc_lock_release(&preloads->lock);
}

static void load(sc_module *module)
{
    if (module->key.kind == SC_BINARY_KERNEL)
        sc_kernel_preload(module);
    else if (module->key.kind == SC_BINARY_SYMBOL_MAP)
        sc_generated_code_preload(module);
    else
        sc_host_file_functions(sc_binary_local_files(sc_module_binary(module))->symbols,
                               sc_modules_precedence(module->owner));
}

bool sc_preloads_run(void *context)
{
    sc_preloads *preloads = context;
    sc_lock_acquire(&preloads->lock);
    sc_module *next = preloads->taken_count < preloads->listed.count
                          ? preloads->listed.items[preloads->taken_count++]
                          : NULL;
    sc_lock_release(&preloads->lock);
    if (next)
        load(next);
    return next != NULL;
}
