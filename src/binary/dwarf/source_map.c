#include "binary/dwarf/source_map.h"

#include "binary/dwarf/ranges.h"
#include "binary/dwarf/source_unit.h"

typedef struct {
    sc_once once;
    sc_source_unit *source;
} unit_slot;

struct sc_source_map {
    const sc_elf *elf;
    const sc_elf *shared_elf;
    sc_companion_finder finder;
    sc_function_names names;
    atomic_uint tasks_begun;
    sc_once shared_once;
    sc_dwarf_file shared;
    sc_once index_once;
    sc_dwarf_file file;
    unit_slot *units; // For each of the file's.
    sc_range_table unit_at;
};

sc_source_map *sc_source_map_create(const sc_elf *elf, const sc_elf *shared, sc_names *names,
                                    sc_companion_finder finder)
{
    if (!sc_debug_section_of(elf, SC_DEBUG_INFO, false))
        return NULL;
    sc_source_map *map = SC_NEW(sc_source_map);
    map->elf = elf;
    map->shared_elf = shared;
    map->finder = finder;
    sc_function_names_init(&map->names, names);
    return map;
}

void sc_source_map_destroy(sc_source_map *map)
{
    if (!map)
        return;
    for (size_t i = 0; map->units && i < map->file.units.count; i++)
        sc_source_unit_destroy(map->units[i].source);
    free(map->units);
    sc_range_table_deinit(&map->unit_at);
    sc_dwarf_file_deinit(&map->file);
    sc_dwarf_file_deinit(&map->shared);
    sc_function_names_deinit(&map->names);
    free(map);
}

static const sc_dwarf_file *shared_file(sc_source_map *map)
{
    const sc_elf *elf = map->shared_elf;
    if (elf && sc_once_begin(&map->shared_once)) {
        sc_dwarf_file_init(&map->shared, elf, sc_debug_sections_of(elf, false));
        sc_once_end(&map->shared_once);
    }
    return elf ? &map->shared : NULL;
}

// Unpacking is most of the time that a large file takes, and .debug_info is most of that. Threads
// that would only wait for it take the next task instead.
static void help_to_unpack(sc_source_map *map)
{
    enum { UNPACK_INFO, PREPARE_INFO, READ_SHARED = SC_DEBUG_SECTION_COUNT + 1 };
    while (map->tasks_begun <= READ_SHARED) {
        unsigned task = map->tasks_begun++;
        sc_debug_section kind = task > PREPARE_INFO ? task - PREPARE_INFO : SC_DEBUG_INFO;
        if (task >= READ_SHARED)
            (void)shared_file(map);
        else if (task == PREPARE_INFO)
            sc_elf_prepare_contents(map->elf, sc_debug_section_of(map->elf, kind, false));
        else
            (void)sc_elf_contents(map->elf, sc_debug_section_of(map->elf, kind, false));
    }
}

static void index_units(sc_source_map *map)
{
    sc_dwarf_file_init(&map->file, map->elf, sc_debug_sections_of(map->elf, false));
    map->file.shared = shared_file(map);
    map->units = sc_alloc_zeroed(map->file.units.count, sizeof *map->units);
    sc_range_entries ranges = {0};
    sc_dwarf_unit_ranges(&map->file, &ranges);
    // Every unit that had a copy of an inline function claims the one that was kept: the first's.
    sc_range_table_fill_lowest(&map->unit_at, &ranges);
    SC_ARRAY_DEINIT(&ranges);
}

static sc_source_unit *unit_at(sc_source_map *map, uint64_t vaddr)
{
    help_to_unpack(map);
    if (sc_once_begin(&map->index_once)) {
        index_units(map);
        sc_once_end(&map->index_once);
    }
    uint32_t number = sc_range_table_find(&map->unit_at, vaddr);
    if (number == SC_NO_RANGE)
        return NULL;
    unit_slot *slot = &map->units[number];
    if (sc_once_begin(&slot->once)) {
        slot->source =
            sc_source_unit_create(&map->file.units.items[number], &map->names, map->finder);
        sc_once_end(&slot->once);
    }
    return slot->source;
}

size_t sc_source_map_find(sc_source_map *map, uint64_t vaddr, sc_source_position *out,
                          size_t capacity, const char **out_damaged)
{
    sc_source_unit *source = unit_at(map, vaddr);
    const sc_dwarf_file *file = &map->file;
    *out_damaged = file->sections.damaged ? file->sections.damaged : map->shared.sections.damaged;
    if (!*out_damaged && !source && file->has_damaged_units)
        *out_damaged = ".debug_info";
    return source ? sc_source_unit_find(source, vaddr, out, capacity, out_damaged) : 0;
}

bool sc_source_map_lacks(sc_source_map *map, uint64_t vaddr, sc_companion *out)
{
    if (!map->shared_elf && sc_companion_shared_by(map->elf, out))
        return true;
    sc_source_unit *source = unit_at(map, vaddr);
    return source && sc_source_unit_lacks(source, out);
}
