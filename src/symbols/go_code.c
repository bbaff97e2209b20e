#include "symbols/go_code.h"

#include "binary/go_table.h"
#include "symbols/binary_files.h"

typedef struct {
    sc_go_table *table;
} shelved;

static void fill(void *item, const void *elf)
{
    ((shelved *)item)->table = sc_go_table_open(elf);
}

static void deinit(void *item)
{
    sc_go_table_close(((shelved *)item)->table);
}

static const sc_go_table *load(sc_module *module)
{
    static const sc_shelf_kind kind = {sizeof(shelved), fill, deinit};
    const sc_elf *elf = sc_host_file_elf(sc_binary_local_files(sc_module_binary(module))->code);
    if (!elf || !sc_elf_may_be_go(elf))
        return NULL;
    const shelved *item =
        sc_shelf_get(&module->owner->finder->shelf, (sc_shelf_key){&kind, elf}, elf);
    return item->table;
}

sc_hit sc_go_code_at(sc_module *module, uint64_t vaddr, sc_hit hit)
{
    if (sc_once_begin(&module->code_once)) {
        module->go_table = load(module);
        sc_once_end(&module->code_once);
    }
    sc_go_function function;
    if (!hit.name && module->go_table && sc_go_table_function(module->go_table, vaddr, &function))
        hit = sc_hit_of(function.vaddr, function.size, function.name);
    hit.code.go = module->go_table;
    return hit;
}
