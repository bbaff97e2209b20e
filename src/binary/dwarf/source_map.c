#include "binary/dwarf/source_map.h"

#include <elfutils/libdwelf.h>
#include <gelf.h>
#include <pthread.h>
#include <sys/stat.h>

#include "base/once.h"
#include "binary/dwarf/discarded_lines.h"
#include "binary/dwarf/source_unit.h"
#include "binary/elf/handle.h"

#define NEEDED_SECTIONS "info abbrev str str_offsets addr line line_str ranges rnglists"

typedef struct {
    Dwarf_Off offset;
    sc_once read;
    sc_source_unit *tables;
} unit_slot;

struct sc_source_map {
    sc_names *names;
    sc_elf_handle file;
    Elf_Data *debug_line; // May be NULL.
    SC_ARRAY(unit_slot) units;
    sc_range_table unit_at; // Our own, as .debug_aranges may be missing or partial.
    // A libdw reader serves one thread at a time, so there are as many as were wanted at once.
    // They share the file's sections, which are unpacked before the second is made.
    pthread_mutex_t readers_lock;
    SC_ARRAY(Dwarf *) idle_readers;
};

static SC_NO_RETURN void on_libdw_out_of_memory(void)
{
    sc_out_of_memory();
}

static Dwarf *borrow_reader(sc_source_map *map)
{
    pthread_mutex_lock(&map->readers_lock);
    Dwarf *reader = map->idle_readers.count ? map->idle_readers.items[--map->idle_readers.count]
                                            : dwarf_begin_elf(map->file.libelf, DWARF_C_READ, NULL);
    pthread_mutex_unlock(&map->readers_lock);
    if (reader)
        dwarf_new_oom_handler(reader, on_libdw_out_of_memory);
    return reader;
}

static void return_reader(sc_source_map *map, Dwarf *reader)
{
    pthread_mutex_lock(&map->readers_lock);
    SC_PUSH(&map->idle_readers, reader);
    pthread_mutex_unlock(&map->readers_lock);
}

// dwz moves shared entries to another file, which libdw would open even if it is a FIFO.
static bool names_special_file(Dwarf *reader)
{
    const char *path;
    const void *build_id;
    struct stat status;
    return dwelf_dwarf_gnu_debugaltlink(reader, &path, &build_id) > 0 && stat(path, &status) == 0 &&
           !S_ISREG(status.st_mode);
}

static void index_units(sc_source_map *map, Dwarf *reader)
{
    sc_range_entries ranges = {0};
    Dwarf_Die entry;
    for (Dwarf_CU *unit = NULL;
         dwarf_get_units(reader, unit, &unit, NULL, NULL, &entry, NULL) == 0;)
        if (entry.cu && sc_dwarf_add_ranges(&entry, (uint32_t)map->units.count, &ranges))
            SC_PUSH(&map->units, (unit_slot){.offset = dwarf_dieoffset(&entry)});
    // Every unit that had a copy of an inline function claims the one that was kept: the first's.
    for (size_t i = 0; i < ranges.count; i++)
        ranges.items[i].value = (uint32_t)map->units.count - 1 - ranges.items[i].value;
    sc_range_table_fill(&map->unit_at, &ranges);
    SC_ARRAY_DEINIT(&ranges);
}

// The DWARF of an object file, such as a kernel module, means nothing until it is relocated.
static bool is_linked(Elf *libelf)
{
    GElf_Ehdr header;
    return gelf_getehdr(libelf, &header) && header.e_type != ET_REL;
}

static Elf_Data *find_debug_line(const sc_elf *elf, Elf *libelf)
{
    size_t count;
    const sc_elf_section *first = sc_elf_sections(elf, &count);
    const sc_elf_section *found = sc_elf_section_named(elf, ".debug_line");
    return found ? elf_getdata(elf_getscn(libelf, (size_t)(found - first)), NULL) : NULL;
}

sc_source_map *sc_source_map_create(const sc_elf *elf, sc_names *names)
{
    sc_source_map *map = SC_NEW(sc_source_map);
    map->names = names;
    pthread_mutex_init(&map->readers_lock, NULL);
    bool is_usable =
        sc_elf_handle_init(&map->file, elf, NEEDED_SECTIONS) && is_linked(map->file.libelf);
    Dwarf *reader = is_usable ? borrow_reader(map) : NULL;
    if (reader) {
        map->debug_line = find_debug_line(elf, map->file.libelf);
        if (!names_special_file(reader))
            index_units(map, reader);
        return_reader(map, reader);
    }
    if (map->units.count)
        return map;
    sc_source_map_destroy(map);
    return NULL;
}

void sc_source_map_destroy(sc_source_map *map)
{
    if (!map)
        return;
    for (size_t i = 0; i < map->units.count; i++)
        sc_source_unit_destroy(map->units.items[i].tables);
    for (size_t i = 0; i < map->idle_readers.count; i++)
        dwarf_end(map->idle_readers.items[i]);
    SC_ARRAY_DEINIT(&map->units);
    SC_ARRAY_DEINIT(&map->idle_readers);
    sc_range_table_deinit(&map->unit_at);
    pthread_mutex_destroy(&map->readers_lock);
    sc_elf_handle_deinit(&map->file);
    free(map);
}

static sc_source_unit *read_unit(sc_source_map *map, Dwarf_Off offset)
{
    // The file has been opened as DWARF before, so only memory can be wanting.
    Dwarf *reader = borrow_reader(map);
    Dwarf_Die entry;
    if (!reader || !dwarf_offdie(reader, offset, &entry))
        sc_out_of_memory();
    sc_discarded_lines_move(map->debug_line, &entry);
    sc_source_unit *tables = sc_source_unit_create(&entry, map->names);
    return_reader(map, reader);
    return tables;
}

size_t sc_source_map_find(sc_source_map *map, uint64_t vaddr, sc_source_position *out,
                          size_t capacity)
{
    uint32_t from_last = sc_range_table_find(&map->unit_at, vaddr);
    if (from_last == SC_NO_RANGE)
        return 0;
    unit_slot *unit = &map->units.items[map->units.count - 1 - from_last];
    if (sc_once_begin(&unit->read)) {
        unit->tables = read_unit(map, unit->offset);
        sc_once_end(&unit->read);
    }
    return sc_source_unit_find(unit->tables, vaddr, out, capacity);
}
