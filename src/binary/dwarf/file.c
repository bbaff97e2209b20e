#include "binary/dwarf/file.h"

#include <stdio.h>

#include "binary/dwarf/format.h"
#include "binary/elf/format.h"

enum { RELEASE_STEP = 16 << 20 };

const sc_elf_section *sc_debug_section_of(const sc_elf *elf, sc_debug_section kind, bool is_split)
{
    static const char *const names[SC_DEBUG_SECTION_COUNT] = {
        "info", "str", "line", "ranges", "rnglists", "str_offsets", "abbrev", "addr", "line_str"};
    char name[sizeof "str_offsets.dwo"];
    (void)snprintf(name, sizeof name, "%s%s", names[kind], is_split ? ".dwo" : "");
    return sc_elf_debug_section(elf, name, NULL);
}

sc_debug_sections sc_debug_sections_of(const sc_elf *elf, bool is_split)
{
    sc_debug_sections sections = {0};
    for (sc_debug_section kind = 0; kind < SC_DEBUG_SECTION_COUNT; kind++) {
        const sc_elf_section *section = sc_debug_section_of(elf, kind, is_split);
        sections.bytes[kind] = sc_elf_contents(elf, section);
        if (!sections.damaged && sc_elf_is_damaged(elf, section))
            sections.damaged = section->name;
    }
    return sections;
}

// Linkers leave discarded code at address 0, or a little above.
static uint64_t lowest_code_of(const sc_elf *elf)
{
    size_t count;
    const sc_elf_section *sections = sc_elf_sections(elf, &count);
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        if (sections[i].flags & SHF_EXECINSTR)
            lowest = SC_MIN(lowest, sections[i].vaddr);
    }
    return lowest == UINT64_MAX ? 1 : lowest;
}

typedef enum { UNIT_OF_CODE, UNIT_WITHOUT_CODE, UNIT_DAMAGED } unit_kind;

static unit_kind read_header(sc_dwarf_unit *unit, sc_cursor body, uint64_t *out_abbreviations)
{
    sc_dwarf_encoding *encoding = &unit->encoding;
    uint8_t type = 0;
    encoding->version = sc_cursor_u16(&body);
    if (encoding->version >= 5) {
        type = sc_cursor_u8(&body);
        encoding->address_size = sc_cursor_u8(&body);
    }
    *out_abbreviations = sc_cursor_uint(&body, encoding->offset_size);
    if (encoding->version < 5)
        encoding->address_size = sc_cursor_u8(&body);
    if (type == DW_UT_skeleton || type == DW_UT_split_compile)
        unit->split_id = sc_cursor_u64(&body);
    // Such a unit's indexes start after the headers of its tables, and it does not say so.
    if (type == DW_UT_split_compile) {
        unit->text_base = encoding->offset_size == 8 ? 16 : 8;
        unit->ranges_base = unit->text_base + 4;
    }
    unit->header_size = unit->bytes.size - body.left;
    if (body.overran || encoding->version < 2 || encoding->version > 5 ||
        (encoding->address_size != 4 && encoding->address_size != 8))
        return UNIT_DAMAGED;
    return type == DW_UT_type || type == DW_UT_split_type ? UNIT_WITHOUT_CODE : UNIT_OF_CODE;
}

static sc_dwarf_abbreviations *table_at(sc_dwarf_file *file, sc_map *numbers, uint64_t offset,
                                        sc_dwarf_encoding encoding)
{
    uint64_t key = offset << 12 | (uint64_t)encoding.version << 8 |
                   (uint64_t)encoding.address_size << 4 | encoding.offset_size;
    uint32_t number = sc_map_number(numbers, key);
    if (number == file->tables.count) {
        sc_dwarf_abbreviations *added = SC_NEW(sc_dwarf_abbreviations);
        added->bytes = sc_span_skip(file->sections.bytes[SC_DEBUG_ABBREV], offset);
        SC_PUSH(&file->tables, added);
    }
    file->tables.items[number]->user_count++;
    return file->tables.items[number];
}

// Most units are never needed, so a table that serves only one is not compiled for its first entry.
static bool read_first_entry(const sc_dwarf_unit *unit, sc_dwarf_entry *out)
{
    sc_cursor cursor = sc_cursor_at(unit->bytes, unit->header_size);
    if (unit->abbreviations->user_count > 1)
        return sc_dwarf_entry_read(&cursor, sc_dwarf_unit_layouts(unit), out);
    sc_cursor code = cursor;
    sc_dwarf_layouts one = {0};
    sc_dwarf_layouts_read(&one, unit->abbreviations->bytes, unit->encoding, sc_cursor_uleb(&code));
    bool is_read = sc_dwarf_entry_read(&cursor, &one, out);
    sc_dwarf_layouts_deinit(&one);
    return is_read;
}

static void take_number(const sc_dwarf_entry *entry, sc_dwarf_field field, uint64_t *out)
{
    if (sc_dwarf_entry_get(entry, field).kind == SC_VALUE_NUMBER)
        *out = entry->values[field].number;
}

static bool describe_unit(sc_dwarf_unit *unit)
{
    sc_dwarf_entry entry;
    if (!read_first_entry(unit, &entry))
        return false;
    take_number(&entry, SC_FIELD_TEXT_BASE, &unit->text_base);
    take_number(&entry, SC_FIELD_ADDRESS_BASE, &unit->address_base);
    take_number(&entry, SC_FIELD_RANGES_BASE, &unit->ranges_base);
    take_number(&entry, SC_FIELD_SPLIT_RANGES_BASE, &unit->split_ranges_base);
    take_number(&entry, SC_FIELD_SPLIT_ID, &unit->split_id);
    unit->low_pc = sc_dwarf_entry_get(&entry, SC_FIELD_LOW_PC);
    unit->high_pc = sc_dwarf_entry_get(&entry, SC_FIELD_HIGH_PC);
    unit->ranges = sc_dwarf_entry_get(&entry, SC_FIELD_RANGES);
    unit->lines = sc_dwarf_entry_get(&entry, SC_FIELD_LINES);
    unit->folder = sc_dwarf_entry_get(&entry, SC_FIELD_FOLDER);
    unit->split_name = sc_dwarf_entry_get(&entry, SC_FIELD_SPLIT_NAME);
    return entry.tag;
}

void sc_dwarf_file_init(sc_dwarf_file *file, const sc_elf *elf, sc_debug_sections sections)
{
    file->elf = elf;
    file->sections = sections;
    file->lowest_code = lowest_code_of(elf);
    sc_map table_numbers = {0};
    for (sc_cursor units = sc_cursor_of(sections.bytes[SC_DEBUG_INFO]); units.left;) {
        sc_dwarf_unit unit = {file, sc_cursor_rest(&units)};
        sc_cursor body = sc_dwarf_take_sized(&units, &unit.encoding.offset_size);
        unit.bytes.size -= units.left;
        if (units.left / RELEASE_STEP != (units.left + unit.bytes.size) / RELEASE_STEP)
            sc_dwarf_file_release(file);
        uint64_t abbreviations;
        unit_kind kind = read_header(&unit, body, &abbreviations);
        file->has_damaged_units |= kind == UNIT_DAMAGED;
        if (kind != UNIT_OF_CODE)
            continue;
        unit.abbreviations = table_at(file, &table_numbers, abbreviations, unit.encoding);
        file->has_damaged_units |= !describe_unit(&unit);
        SC_PUSH(&file->units, unit);
    }
    sc_map_deinit(&table_numbers);
}

void sc_dwarf_file_deinit(sc_dwarf_file *file)
{
    for (size_t i = 0; i < file->tables.count; i++) {
        sc_dwarf_layouts_deinit(&file->tables.items[i]->layouts);
        free(file->tables.items[i]);
    }
    SC_ARRAY_DEINIT(&file->tables);
    SC_ARRAY_DEINIT(&file->units);
}

void sc_dwarf_file_release(const sc_dwarf_file *file)
{
    sc_elf_release(file->elf, file->sections.bytes[SC_DEBUG_INFO]);
}

const sc_dwarf_unit *sc_dwarf_unit_at(const sc_dwarf_file *file, uint64_t offset)
{
    for (size_t low = 0, high = file->units.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const sc_dwarf_unit *unit = &file->units.items[middle];
        if (offset < sc_dwarf_unit_offset(unit))
            high = middle;
        else if (offset - sc_dwarf_unit_offset(unit) >= unit->bytes.size)
            low = middle + 1;
        else
            return unit;
    }
    return NULL;
}

const sc_dwarf_layouts *sc_dwarf_unit_layouts(const sc_dwarf_unit *unit)
{
    sc_dwarf_abbreviations *table = unit->abbreviations;
    if (sc_once_begin(&table->once)) {
        sc_dwarf_layouts_read(&table->layouts, table->bytes, unit->encoding, 0);
        sc_once_end(&table->once);
    }
    return &table->layouts;
}
