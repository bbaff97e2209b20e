#include "symbols/listing.h"

#include "symbols/binary_files.h"
#include "symbols/module.h"

typedef SC_ARRAY(sc_hit) hit_list;

static void add_recorded(const sc_recorded_file *file, hit_list *hits)
{
    for (size_t i = 0; file && i < file->symbol_count; i++) {
        const sc_recorded_symbol *symbol = &file->symbols[i];
        SC_PUSH(hits, sc_hit_of(symbol->vaddr, symbol->size, symbol->name));
    }
}

static void add_elf(const sc_modules *modules, const sc_binary *binary, hit_list *hits)
{
    const sc_symbol_table *table =
        sc_host_file_functions(sc_binary_symbol_file(binary), sc_modules_precedence(modules));
    size_t count;
    const sc_symbol *symbols = sc_symbol_table_all(table, &count);
    for (size_t i = 0; i < count; i++)
        SC_PUSH(hits, sc_hit_of(symbols[i].vaddr, symbols[i].size, sc_span_of(symbols[i].name)));
}

static int compare_hits(const void *left, const void *right)
{
    const sc_hit *a = left;
    const sc_hit *b = right;
    int order = SC_COMPARE(a->vaddr, b->vaddr);
    if (!order)
        order = sc_span_compare(sc_hit_name(*a), sc_hit_name(*b));
    return order ? order : SC_COMPARE(a->size, b->size);
}

static const sc_binary *mapped_binary(const sc_modules *modules, sc_span path)
{
    for (size_t i = modules->list.count; i--;)
        if (sc_span_equal(modules->list.items[i]->key.path, path))
            return sc_module_binary(modules->list.items[i]);
    return NULL;
}

bool sc_modules_list_symbols(sc_modules *modules, sc_span path, sc_symbol_list *out)
{
    hit_list hits = {0};
    const sc_recorded_file *file = sc_modules_stored_file(modules, path);
    add_recorded(file, &hits);
    bool is_listed = file || sc_keys_contain(&modules->id_paths, path);
    const sc_binary *binary = mapped_binary(modules, path);
    if (binary && binary->kind == SC_BINARY_ELF)
        add_elf(modules, binary, &hits);
    if (!binary && is_listed)
        binary = sc_finder_named_binary(modules->finder, path, SC_BINARY_ELF);

    SC_SORT(&hits, compare_hits);
    for (size_t i = 0; i < hits.count; i++) {
        sc_hit hit = hits.items[i];
        if (i && hit.vaddr == hits.items[i - 1].vaddr &&
            sc_span_equal(sc_hit_name(hit), sc_hit_name(hits.items[i - 1])))
            continue;
        sc_frame frame = {.binary = binary, .vaddr = hit.vaddr};
        sc_hit_name_frame(modules->finder, hit, &frame);
        SC_PUSH(out, frame);
    }
    SC_ARRAY_DEINIT(&hits);
    return binary != NULL;
}
