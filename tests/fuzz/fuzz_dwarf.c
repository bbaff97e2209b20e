// The lines and functions of an ELF file. It stands in for its own .dwo, .dwp and dwz files too.
#include "binary/dwarf/source_map.h"
#include "binary/dwarf/split.h"
#include "fuzz.h"

enum { ADDRESSES_TRIED = 16 };

static void offer_itself(const void *elf, const sc_companion *wanted, sc_companion_taker taker)
{
    if (wanted->path)
        free(sc_companion_path(wanted));
    (void)taker.take(taker.context, elf);
}

static void look_up(sc_source_map *map, uint64_t vaddr)
{
    sc_source_position positions[3];
    sc_companion missing;
    const char *damaged;
    size_t count = sc_source_map_find(map, vaddr, positions, SC_COUNT(positions), &damaged);
    if (damaged)
        touch(sc_span_of(damaged));
    require(count <= SC_COUNT(positions), "the positions fit");
    for (size_t i = 0; i < count; i++)
        require(!positions[i].function == !positions[i].raw_function, "names come in pairs");
    if (sc_source_map_lacks(map, vaddr, &missing))
        touch(sc_span_of(missing.path));
}

FUZZ_TARGET(input)
{
    sc_elf *elf;
    if (!succeeded(sc_elf_open_bytes("input", input, &elf)))
        return;
    sc_names *names = sc_interner_create();
    sc_companion_finder finder = {offer_itself, elf};
    sc_source_map *map =
        sc_source_map_create(elf, sc_companion_find_shared(elf, finder), names, finder);
    (void)sc_has_split_units(elf);
    const sc_elf_section *text = sc_elf_section_named(elf, ".text");
    for (uint64_t i = 0; map && text && i < ADDRESSES_TRIED; i++)
        look_up(map, text->vaddr + text->size / ADDRESSES_TRIED * i);
    sc_source_map_destroy(map);
    sc_interner_destroy(names);
    sc_elf_close(elf);
}
