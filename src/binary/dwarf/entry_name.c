#include "binary/dwarf/entry_name.h"

#include "binary/demangle.h"
#include "binary/dwarf/format.h"
#include "binary/elf/window.h"

enum {
    // A call refers to its function, and that to its declaration; LTO adds a step.
    MOST_REFERENCES = 16,
    MOST_PARENTS = 64,
    USUAL_ENTRY_SIZE = 128,
    USUAL_NAME_SIZE = 1024,
};

void sc_dwarf_name_read(sc_dwarf_name name, sc_buffer *out)
{
    sc_elf_window window = sc_elf_window_on(name.elf, name.onwards, USUAL_NAME_SIZE);
    for (bool is_read = !name.onwards.size; !is_read && sc_elf_window_widen(&window);) {
        sc_cursor cursor = sc_cursor_of(window.bytes);
        sc_buffer_add(out, sc_cursor_cstring(&cursor));
        is_read = !cursor.overran;
    }
    sc_elf_window_deinit(&window);
}

// `value` is of the entry that `window` shows.
static sc_dwarf_name name_in(const sc_dwarf_unit *unit, const sc_elf_window *window,
                             sc_dwarf_value value)
{
    const sc_dwarf_file *file = unit->file;
    if (value.kind == SC_VALUE_TEXT)
        return (sc_dwarf_name){
            file->elf, sc_span_skip(window->whole, (size_t)(value.text - window->bytes.data))};
    if (value.kind == SC_VALUE_SHARED_TEXT_OFFSET && file->shared)
        file = file->shared;
    return (sc_dwarf_name){file->elf, sc_dwarf_text_onwards(unit, value)};
}

// The entry's texts may lie in the window, which the caller must end. A damaged entry is zeroed.
static void read_entry(sc_dwarf_place place, sc_elf_window *window, sc_dwarf_entry *out)
{
    *window = sc_elf_window_on(place.unit->file->elf, sc_span_skip(place.unit->bytes, place.offset),
                               USUAL_ENTRY_SIZE);
    while (sc_elf_window_widen(window)) {
        sc_cursor cursor = sc_cursor_of(window->bytes);
        if (sc_dwarf_entry_read(&cursor, sc_dwarf_unit_layouts(place.unit), out))
            return;
    }
    *out = (sc_dwarf_entry){0};
}

static sc_dwarf_place next_with_names(const sc_dwarf_unit *unit, const sc_dwarf_entry *entry)
{
    sc_dwarf_field field =
        sc_dwarf_entry_has(entry, SC_FIELD_ORIGIN) ? SC_FIELD_ORIGIN : SC_FIELD_SPECIFICATION;
    return sc_dwarf_reference(unit, sc_dwarf_entry_get(entry, field));
}

sc_dwarf_name sc_dwarf_entry_name(sc_dwarf_place place)
{
    sc_dwarf_name linkage = {0};
    sc_dwarf_name plain = {0};
    for (unsigned i = 0; place.unit && !linkage.onwards.size && i < MOST_REFERENCES; i++) {
        sc_elf_window window;
        sc_dwarf_entry entry;
        read_entry(place, &window, &entry);
        linkage = name_in(place.unit, &window, sc_dwarf_entry_get(&entry, SC_FIELD_LINKAGE_NAME));
        if (!plain.onwards.size) {
            plain = name_in(place.unit, &window, sc_dwarf_entry_get(&entry, SC_FIELD_NAME));
            plain.plain = place;
        }
        place = next_with_names(place.unit, &entry);
        sc_elf_window_deinit(&window);
    }
    return linkage.onwards.size ? linkage : plain;
}

// The outermost first. Returns how many; 0 if the entry is not found.
static size_t find_parents(sc_dwarf_place place, uint64_t out[MOST_PARENTS])
{
    const sc_dwarf_unit *unit = place.unit;
    const sc_dwarf_layouts *layouts = sc_dwarf_unit_layouts(unit);
    sc_span before = sc_span_head(unit->bytes, place.offset);
    sc_cursor entries;
    size_t count = 0;
    for (size_t offset = unit->header_size;; offset = before.size - entries.left) {
        offset = sc_dwarf_entries_pass(before, offset, layouts, true);
        if (offset >= before.size)
            break;
        entries = sc_cursor_at(before, offset);
        sc_dwarf_entry entry;
        if (count == MOST_PARENTS || !sc_dwarf_entry_read(&entries, layouts, &entry))
            return 0;
        if (!entry.tag && count)
            count--;
        else if (entry.has_children && !sc_dwarf_jump_to_sibling(unit, &entry, &entries))
            out[count++] = offset;
    }
    return count;
}

// A linkage name says all that encloses it, so it replaces what `out` has from `start` on.
static void add_qualifier(sc_dwarf_place parent, size_t start, sc_buffer *out)
{
    sc_elf_window window;
    sc_dwarf_entry entry;
    read_entry(parent, &window, &entry);
    sc_elf_window_deinit(&window);
    bool is_class = sc_dwarf_is_class(entry.tag);
    if (!is_class && entry.tag != DW_TAG_namespace && entry.tag != DW_TAG_subprogram)
        return;
    sc_buffer name = {0};
    sc_dwarf_name found = sc_dwarf_entry_name(parent);
    sc_dwarf_name_read(found, &name);
    if (!found.plain.unit && name.count)
        out->count = start;
    sc_dwarf_value line = sc_dwarf_entry_get(&entry, SC_FIELD_DECLARED_LINE);
    if (!name.count && is_class)
        sc_buffer_printf(out, "{lambda:%u}",
                         line.kind == SC_VALUE_NUMBER ? (unsigned)line.number : 0);
    else if (!name.count)
        sc_buffer_add_text(out, "(anonymous namespace)");
    else if (!sc_demangle(sc_buffer_span(&name), out))
        sc_buffer_add(out, sc_buffer_span(&name));
    sc_buffer_add_text(out, "::");
    sc_buffer_deinit(&name);
}

void sc_dwarf_add_qualifiers(sc_dwarf_place place, sc_buffer *out)
{
    uint64_t parents[MOST_PARENTS];
    size_t count = find_parents(place, parents);
    sc_dwarf_file_release(place.unit->file);
    for (size_t i = 0, start = out->count; i < count; i++)
        add_qualifier((sc_dwarf_place){place.unit, parents[i]}, start, out);
}
