#include "binary/dwarf/split.h"

#include "binary/dwarf/package.h"
#include "binary/dwarf/values.h"

typedef struct {
    sc_split_unit *split;
    const sc_dwarf_unit *skeleton;
} search;

// Skeletons keep their addresses in .debug_addr, which most other files do not have.
bool sc_has_split_units(const sc_elf *elf)
{
    return sc_debug_section_of(elf, SC_DEBUG_ADDR, false) &&
           sc_dwarf_abbreviations_name_split_file(
               sc_elf_contents(elf, sc_debug_section_of(elf, SC_DEBUG_ABBREV, false)));
}

bool sc_split_file_of(const sc_dwarf_unit *unit, sc_companion *out)
{
    *out = (sc_companion){SC_COMPANION_SPLIT, sc_dwarf_text(unit, unit->split_name),
                          sc_dwarf_text(unit, unit->folder)};
    return out->path;
}

// Whatever a linker has to fill in stays with the skeleton.
static void join_to_skeleton(sc_dwarf_file *file, const sc_dwarf_unit *skeleton)
{
    const sc_span *linked = skeleton->file->sections.bytes;
    file->sections.bytes[SC_DEBUG_ADDR] = linked[SC_DEBUG_ADDR];
    file->sections.bytes[SC_DEBUG_RANGES] =
        sc_span_skip(linked[SC_DEBUG_RANGES], skeleton->split_ranges_base);
    file->lowest_code = skeleton->file->lowest_code;
}

static bool take_sections(const search *state, const sc_elf *elf, sc_debug_sections sections)
{
    const sc_dwarf_unit *skeleton = state->skeleton;
    sc_dwarf_file *file = &state->split->file;
    sc_dwarf_file_init(file, elf, sections);
    join_to_skeleton(file, skeleton);
    for (size_t i = 0; i < file->units.count; i++) {
        sc_dwarf_unit *unit = &file->units.items[i];
        if (unit->split_id == skeleton->split_id) {
            unit->address_base = skeleton->address_base;
            unit->low_pc = skeleton->low_pc;
            state->split->unit = unit;
            return true;
        }
    }
    sc_dwarf_file_deinit(file);
    return false;
}

static bool take_package(void *context, const sc_elf *package)
{
    const search *state = context;
    sc_debug_sections sections;
    return sc_dwarf_package_find(package, state->skeleton->split_id, &sections) &&
           take_sections(state, package, sections);
}

// With -fdebug-types-section, GCC gives each type a section of this name too.
static bool take_split_file(void *context, const sc_elf *elf)
{
    sc_debug_sections sections = sc_debug_sections_of(elf, true);
    for (const sc_elf_section *info = NULL; (info = sc_elf_debug_section(elf, "info.dwo", info));) {
        sections.bytes[SC_DEBUG_INFO] = sc_elf_contents(elf, info);
        if (take_sections(context, elf, sections))
            return true;
    }
    return false;
}

void sc_split_unit_init(sc_split_unit *split, const sc_dwarf_unit *skeleton,
                        sc_companion_finder finder)
{
    search state = {split, skeleton};
    sc_companion wanted;
    if (!sc_split_file_of(skeleton, &wanted))
        return;
    finder.search(finder.context, &(sc_companion){SC_COMPANION_PACKAGE},
                  (sc_companion_taker){take_package, &state});
    if (!split->unit)
        finder.search(finder.context, &wanted, (sc_companion_taker){take_split_file, &state});
}

void sc_split_unit_deinit(sc_split_unit *split)
{
    sc_dwarf_file_deinit(&split->file);
}
