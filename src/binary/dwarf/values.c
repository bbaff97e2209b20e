#include "binary/dwarf/values.h"

// A call refers to its function, and that to its declaration; LTO adds a step. More is a cycle.
enum { MOST_REFERENCES = 16 };

sc_cursor sc_dwarf_item(const sc_dwarf_unit *unit, sc_debug_section section, uint64_t base,
                        uint64_t index, size_t item_size)
{
    sc_cursor table = sc_cursor_at(unit->file->sections.bytes[section], base);
    (void)sc_cursor_items(&table, index, item_size);
    return table;
}

static const char *text_at(const sc_dwarf_file *file, sc_debug_section section, uint64_t offset)
{
    if (!file)
        return NULL;
    sc_cursor cursor = sc_cursor_at(file->sections.bytes[section], offset);
    sc_span text = sc_cursor_cstring(&cursor);
    return cursor.overran ? NULL : text.data;
}

static const char *indexed_text(const sc_dwarf_unit *unit, uint64_t index)
{
    size_t size = unit->encoding.offset_size;
    sc_cursor item = sc_dwarf_item(unit, SC_DEBUG_STR_OFFSETS, unit->text_base, index, size);
    uint64_t offset = sc_cursor_uint(&item, size);
    return item.overran ? NULL : text_at(unit->file, SC_DEBUG_STR, offset);
}

const char *sc_dwarf_text(const sc_dwarf_unit *unit, sc_dwarf_value value)
{
    switch (value.kind) {
    case SC_VALUE_TEXT:
        return value.text;
    case SC_VALUE_TEXT_INDEX:
        return indexed_text(unit, value.number);
    case SC_VALUE_TEXT_OFFSET:
        return text_at(unit->file, SC_DEBUG_STR, value.number);
    case SC_VALUE_LINE_TEXT_OFFSET:
        return text_at(unit->file, SC_DEBUG_LINE_STR, value.number);
    case SC_VALUE_SHARED_TEXT_OFFSET:
        return text_at(unit->file->shared, SC_DEBUG_STR, value.number);
    default:
        return NULL;
    }
}

uint64_t sc_dwarf_address(const sc_dwarf_unit *unit, sc_dwarf_value value)
{
    if (value.kind != SC_VALUE_ADDRESS_INDEX)
        return value.kind == SC_VALUE_ADDRESS ? value.number : SC_DWARF_NO_ADDRESS;
    size_t size = unit->encoding.address_size;
    sc_cursor item = sc_dwarf_item(unit, SC_DEBUG_ADDR, unit->address_base, value.number, size);
    uint64_t address = sc_cursor_uint(&item, size);
    return item.overran ? SC_DWARF_NO_ADDRESS : address;
}

static sc_dwarf_place place_in_file(const sc_dwarf_file *file, uint64_t offset)
{
    const sc_dwarf_unit *unit = file ? sc_dwarf_unit_at(file, offset) : NULL;
    return (sc_dwarf_place){unit, unit ? offset - sc_dwarf_unit_offset(unit) : 0};
}

sc_dwarf_place sc_dwarf_reference(const sc_dwarf_unit *unit, sc_dwarf_value value)
{
    switch (value.kind) {
    case SC_VALUE_ENTRY_IN_UNIT:
        return (sc_dwarf_place){unit, value.number};
    case SC_VALUE_ENTRY_IN_FILE:
        return place_in_file(unit->file, value.number);
    case SC_VALUE_ENTRY_IN_SHARED_FILE:
        return place_in_file(unit->file->shared, value.number);
    default:
        return (sc_dwarf_place){0};
    }
}

const char *sc_dwarf_function_name(sc_dwarf_place place)
{
    const char *plain = NULL;
    for (unsigned i = 0; place.unit && i < MOST_REFERENCES; i++) {
        const sc_dwarf_unit *unit = place.unit;
        sc_cursor cursor = sc_cursor_at(unit->bytes, place.offset);
        sc_dwarf_entry entry;
        if (!sc_dwarf_entry_read(&cursor, sc_dwarf_unit_layouts(unit), &entry))
            break;
        const char *linkage =
            sc_dwarf_text(unit, sc_dwarf_entry_get(&entry, SC_FIELD_LINKAGE_NAME));
        if (linkage)
            return linkage;
        if (!plain)
            plain = sc_dwarf_text(unit, sc_dwarf_entry_get(&entry, SC_FIELD_NAME));
        sc_dwarf_field next =
            sc_dwarf_entry_has(&entry, SC_FIELD_ORIGIN) ? SC_FIELD_ORIGIN : SC_FIELD_SPECIFICATION;
        place = sc_dwarf_reference(unit, sc_dwarf_entry_get(&entry, next));
    }
    return plain;
}
