// No record tells of an munmap, so anonymous code over a file's text may as well be a JIT's, where
// an unloaded library was. A program is never unloaded; in a library, only whole huge pages count.
#include "symbols/moved_text.h"

enum { HUGE_PAGE = 2 << 20 };

static bool is_in_huge_pages(uint64_t start, uint64_t end)
{
    return start % HUGE_PAGE == 0 && end % HUGE_PAGE == 0;
}

static bool is_text(const sc_map_piece *piece)
{
    return piece && piece->mapping->module->has_text;
}

static bool is_library(const sc_module *module)
{
    sc_span name = sc_span_base_name(module->key.path);
    return sc_span_contains(name, ".so") || sc_span_ends_with(name, ".node") ||
           sc_span_ends_with(name, ".dll");
}

bool sc_moved_text_take(const sc_mmap *record, sc_map_store *store, sc_maps *maps)
{
    if (!sc_span_starts_with(record->path, "//anon") &&
        !sc_span_starts_with(record->path, "/anon_hugepage"))
        return false;
    uint64_t end = record->start + SC_MIN(record->size, UINT64_MAX - record->start);
    bool is_huge = is_in_huge_pages(record->start, end);
    const sc_map_piece *under = sc_maps_find(maps, record->start);
    if (is_text(under) && end <= under->end)
        return is_huge || !is_library(under->mapping->module);
    if (!is_huge || !record->is_executable)
        return false;
    // The last page may be filled up. And perf, when it attaches, sees only the text left before.
    const sc_map_piece *head = under ? under : sc_maps_find(maps, record->start - 1);
    if (!is_text(head) || (under && end - under->end >= HUGE_PAGE))
        return false;
    const sc_mapping *file = head->mapping;
    sc_maps_add(store, maps,
                sc_module_mapping(file->module, record->start, end - record->start,
                                  file->file_offset + (record->start - file->start)));
    return true;
}

void sc_moved_text_join(const sc_maps *maps, sc_mapping *mapping)
{
    if (!mapping->module->has_text || mapping->start % HUGE_PAGE)
        return;
    const sc_map_piece *copy = sc_maps_find(maps, mapping->start - 1);
    if (!copy || copy->mapping->module->key.kind != SC_BINARY_SYMBOL_MAP ||
        !is_in_huge_pages(copy->start, copy->end) ||
        mapping->start - copy->start > mapping->file_offset)
        return;
    mapping->file_offset -= mapping->start - copy->start;
    mapping->start = copy->start;
}
