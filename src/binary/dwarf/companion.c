#include "binary/dwarf/companion.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "platform/paths.h"

char *sc_companion_path(const sc_companion *companion)
{
    bool is_relative = companion->folder && !sc_os_root_size(companion->path);
    return is_relative ? sc_format("%s/%s", companion->folder, companion->path)
                       : sc_format("%s", companion->path);
}

// DWARF 5 has a section for this, in both files: the shared one has a flag set instead of a path.
static bool read_standard_link(const sc_elf *elf, bool is_in_shared_file, sc_companion *out)
{
    sc_cursor link = sc_cursor_of(sc_elf_contents(elf, sc_elf_debug_section(elf, "sup", NULL)));
    sc_cursor_skip(&link, 2); // The version.
    bool is_shared = sc_cursor_u8(&link);
    const char *path = sc_cursor_cstring(&link).data;
    sc_span checksum = sc_cursor_bytes(&link, sc_cursor_uleb(&link));
    *out = (sc_companion){SC_COMPANION_SHARED, path, .build_id = sc_build_id_of(checksum)};
    return !link.overran && is_shared == is_in_shared_file;
}

bool sc_companion_shared_by(const sc_elf *elf, sc_companion *out)
{
    const sc_elf_section *section = sc_elf_section_named(elf, ".gnu_debugaltlink");
    if (!section)
        return read_standard_link(elf, false, out);
    sc_cursor link = sc_cursor_of(section->bytes);
    const char *path = sc_cursor_cstring(&link).data;
    *out = (sc_companion){SC_COMPANION_SHARED, path,
                          .build_id = sc_build_id_of(sc_cursor_rest(&link))};
    return !link.overran;
}

typedef struct {
    sc_companion wanted;
    const sc_elf *found;
} shared_search;

// A shared file is known by its build id, or with dwz --dwarf-5 by its checksum.
static bool take_shared_file(void *context, const sc_elf *elf)
{
    shared_search *search = context;
    sc_companion own;
    sc_build_id id = read_standard_link(elf, true, &own) ? own.build_id : *sc_elf_build_id(elf);
    if (sc_build_id_equal(&id, &search->wanted.build_id))
        search->found = elf;
    return search->found;
}

const sc_elf *sc_companion_find_shared(const sc_elf *elf, sc_companion_finder finder)
{
    shared_search search = {0};
    if (sc_companion_shared_by(elf, &search.wanted))
        finder.search(finder.context, &search.wanted,
                      (sc_companion_taker){take_shared_file, &search});
    return search.found;
}
