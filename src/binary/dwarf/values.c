#include "binary/dwarf/values.h"

sc_cursor sc_dwarf_item(const sc_dwarf_unit *unit, sc_debug_section section, uint64_t base,
                        uint64_t index, size_t item_size)
{
    sc_cursor table = sc_cursor_at(unit->file->sections.bytes[section], base);
    (void)sc_cursor_items(&table, index, item_size);
    return table;
}

static sc_span onwards(const sc_dwarf_file *file, sc_debug_section section, uint64_t offset)
{
    return file ? sc_span_skip(file->sections.bytes[section], offset) : (sc_span){"", 0};
}

// Past any section if there is none.
static uint64_t indexed_text_offset(const sc_dwarf_unit *unit, uint64_t index)
{
    size_t size = unit->encoding.offset_size;
    sc_cursor item = sc_dwarf_item(unit, SC_DEBUG_STR_OFFSETS, unit->text_base, index, size);
    uint64_t offset = sc_cursor_uint(&item, size);
    return item.overran ? UINT64_MAX : offset;
}

sc_span sc_dwarf_text_onwards(const sc_dwarf_unit *unit, sc_dwarf_value value)
{
    switch (value.kind) {
    case SC_VALUE_TEXT_INDEX:
        return onwards(unit->file, SC_DEBUG_STR, indexed_text_offset(unit, value.number));
    case SC_VALUE_TEXT_OFFSET:
        return onwards(unit->file, SC_DEBUG_STR, value.number);
    case SC_VALUE_LINE_TEXT_OFFSET:
        return onwards(unit->file, SC_DEBUG_LINE_STR, value.number);
    case SC_VALUE_SHARED_TEXT_OFFSET:
        return onwards(unit->file->shared, SC_DEBUG_STR, value.number);
    default:
        return (sc_span){"", 0};
    }
}

const char *sc_dwarf_text(const sc_dwarf_unit *unit, sc_dwarf_value value)
{
    if (value.kind == SC_VALUE_TEXT)
        return value.text;
    sc_cursor cursor = sc_cursor_of(sc_dwarf_text_onwards(unit, value));
    sc_span text = sc_cursor_cstring(&cursor);
    return cursor.overran ? NULL : text.data;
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
