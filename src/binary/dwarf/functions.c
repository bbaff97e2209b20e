#include "binary/dwarf/functions.h"

#include "binary/dwarf/format.h"
#include "binary/dwarf/ranges.h"

struct sc_dwarf_function {
    uint64_t offset;
    size_t size;                 // Of its entries; 0 if not known.
    _Atomic(sc_scopes *) scopes; // NULL until they are needed.
};

static bool has_code(const sc_dwarf_entry *entry)
{
    return sc_dwarf_entry_has(entry, SC_FIELD_HIGH_PC) ||
           sc_dwarf_entry_has(entry, SC_FIELD_RANGES);
}

static size_t size_of(const sc_dwarf_entry *entry, uint64_t offset)
{
    sc_dwarf_value sibling = sc_dwarf_entry_get(entry, SC_FIELD_SIBLING);
    return sibling.kind == SC_VALUE_ENTRY_IN_UNIT ? (size_t)(sibling.number - offset) : 0;
}

static void walk_unit(sc_function_walk *walk, const sc_dwarf_unit *unit, bool may_jump)
{
    const sc_dwarf_layouts *layouts = sc_dwarf_unit_layouts(unit);
    sc_cursor entries;
    sc_range_entries ranges = {0};
    for (size_t offset = unit->header_size;; offset = unit->bytes.size - entries.left) {
        offset = sc_dwarf_entries_pass(unit->bytes, offset, layouts, may_jump);
        entries = sc_cursor_at(unit->bytes, offset);
        sc_dwarf_entry entry;
        if (!sc_dwarf_entry_read(&entries, layouts, &entry)) {
            walk->is_cut_short = offset < unit->bytes.size;
            break;
        }
        if (entry.tag == DW_TAG_subprogram && has_code(&entry) &&
            sc_dwarf_entry_ranges(unit, &entry, (uint32_t)walk->functions.count, &ranges))
            SC_PUSH(&walk->functions, (sc_dwarf_function){offset, size_of(&entry, offset)});
        if (may_jump && !sc_dwarf_groups_functions(entry.tag))
            (void)sc_dwarf_jump_to_sibling(unit, &entry, &entries);
    }
    sc_dwarf_file_release(unit->file);
    sc_range_table_fill(&walk->function_at, &ranges);
    SC_ARRAY_DEINIT(&ranges);
}

static sc_dwarf_function *find_by(sc_function_walk *walk, const sc_dwarf_unit *unit, bool may_jump,
                                  uint64_t vaddr)
{
    if (sc_once_begin(&walk->once)) {
        walk_unit(walk, unit, may_jump);
        sc_once_end(&walk->once);
    }
    uint32_t number = sc_range_table_find(&walk->function_at, vaddr);
    return number == SC_NO_RANGE ? NULL : &walk->functions.items[number];
}

sc_scopes *sc_function_index_find(sc_function_index *index, const sc_dwarf_unit *unit,
                                  uint64_t vaddr, bool *is_damaged)
{
    sc_dwarf_function *function = find_by(&index->quick, unit, true, vaddr);
    const sc_function_walk *last = &index->quick;
    if (!function && sc_dwarf_unit_layouts(unit)->has_siblings) {
        function = find_by(&index->full, unit, false, vaddr);
        last = &index->full;
    }
    if (!function) {
        *is_damaged = last->is_cut_short;
        return NULL;
    }
    if (!function->scopes) {
        sc_scopes *none = NULL;
        sc_scopes *read =
            sc_scopes_create((sc_dwarf_place){unit, function->offset}, function->size);
        if (!atomic_compare_exchange_strong(&function->scopes, &none, read))
            sc_scopes_destroy(read); // Another thread was quicker.
    }
    sc_scopes *scopes = function->scopes;
    *is_damaged = !scopes->is_whole;
    return scopes;
}

static void deinit_walk(sc_function_walk *walk)
{
    for (size_t i = 0; i < walk->functions.count; i++)
        sc_scopes_destroy(walk->functions.items[i].scopes);
    SC_ARRAY_DEINIT(&walk->functions);
    sc_range_table_deinit(&walk->function_at);
}

void sc_function_index_deinit(sc_function_index *index)
{
    deinit_walk(&index->quick);
    deinit_walk(&index->full);
}
