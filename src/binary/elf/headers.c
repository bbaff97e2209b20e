#include "binary/elf/headers.h"

#include "base/cursor.h"
#include "binary/elf/format.h"

typedef struct {
    uint64_t offset;
    uint64_t count;
} table_place;

typedef struct {
    sc_elf_headers *headers;
    sc_span file;
    size_t word_size;
    table_place segments;
    table_place sections;
    uint32_t names_section;
} reader;

static sc_arch arch_of(uint16_t machine, bool is_64_bit)
{
    switch (machine) {
    case EM_386:
        return SC_ARCH_X86;
    case EM_X86_64:
        return SC_ARCH_X86_64;
    case EM_ARM:
        return SC_ARCH_ARM;
    case EM_AARCH64:
        return SC_ARCH_ARM64;
    case EM_RISCV:
        return is_64_bit ? SC_ARCH_RISCV64 : SC_ARCH_UNKNOWN;
    default:
        return SC_ARCH_UNKNOWN;
    }
}

static bool read_file_header(reader *elf)
{
    sc_cursor cursor = sc_cursor_of(elf->file);
    bool has_magic = sc_span_is(sc_cursor_bytes(&cursor, 4), "\177ELF");
    uint8_t width = sc_cursor_u8(&cursor);
    uint8_t byte_order = sc_cursor_u8(&cursor);
    sc_cursor_skip(&cursor, 10); // The version, the system and padding.
    elf->headers->word_size = elf->word_size = width == ELFCLASS64 ? 8 : 4;
    elf->headers->is_relocatable = sc_cursor_u16(&cursor) == ET_REL;
    elf->headers->machine = sc_cursor_u16(&cursor);
    elf->headers->arch = arch_of(elf->headers->machine, width == ELFCLASS64);
    sc_cursor_skip(&cursor, 4 + elf->word_size); // The version again, and the entry point.
    elf->segments.offset = sc_cursor_uint(&cursor, elf->word_size);
    elf->sections.offset = sc_cursor_uint(&cursor, elf->word_size);
    sc_cursor_skip(&cursor, 8); // Flags, and the sizes of this header and of a segment's.
    elf->segments.count = sc_cursor_u16(&cursor);
    sc_cursor_skip(&cursor, 2); // The size of a section's.
    elf->sections.count = sc_cursor_u16(&cursor);
    elf->names_section = sc_cursor_u16(&cursor);
    return has_magic && !cursor.overran && byte_order == ELFDATA2LSB &&
           (width == ELFCLASS32 || width == ELFCLASS64);
}

static sc_cursor table_at(const reader *elf, table_place place, size_t entry_size)
{
    sc_cursor cursor = sc_cursor_at(elf->file, place.offset);
    return sc_cursor_of(sc_cursor_items(&cursor, place.offset ? place.count : 0, entry_size));
}

static sc_cursor section_table(const reader *elf, uint64_t count)
{
    return table_at(elf, (table_place){elf->sections.offset, count}, 16 + 6 * elf->word_size);
}

static sc_elf_section read_section(const reader *elf, sc_cursor *table, sc_span names)
{
    sc_elf_section section;
    uint32_t name = sc_cursor_u32(table);
    section.name = name < names.size ? names.data + name : "";
    section.type = sc_cursor_u32(table);
    section.flags = sc_cursor_uint(table, elf->word_size);
    section.vaddr = sc_cursor_uint(table, elf->word_size);
    uint64_t offset = sc_cursor_uint(table, elf->word_size);
    section.size = sc_cursor_uint(table, elf->word_size);
    section.link = sc_cursor_u32(table);
    section.info = sc_cursor_u32(table);
    section.alignment = sc_cursor_uint(table, elf->word_size);
    section.entry_size = sc_cursor_uint(table, elf->word_size);
    section.bytes = sc_span_part(elf->file, offset, section.type == SHT_NOBITS ? 0 : section.size);
    return section;
}

static sc_elf_section unnamed_section(const reader *elf, uint32_t number)
{
    sc_cursor table = section_table(elf, (uint64_t)number + 1);
    sc_cursor_skip(&table, table.left / ((uint64_t)number + 1) * number);
    return read_section(elf, &table, (sc_span){"", 0});
}

// Numbers that do not fit the file's header are in that of the first section.
static void read_large_counts(reader *elf)
{
    sc_elf_section first = unnamed_section(elf, 0);
    if (elf->sections.count == 0)
        elf->sections.count = first.size;
    if (elf->names_section == SHN_XINDEX)
        elf->names_section = first.link;
    if (elf->segments.count == PN_XNUM)
        elf->segments.count = first.info;
}

static void read_sections(const reader *elf)
{
    // Cut to its last NUL, so that every name in it is terminated.
    sc_span names = {"", 0};
    sc_span tail;
    (void)sc_span_split_last(unnamed_section(elf, elf->names_section).bytes, '\0', &names, &tail);
    for (sc_cursor table = section_table(elf, elf->sections.count); table.left;)
        SC_PUSH(&elf->headers->sections, read_section(elf, &table, names));
}

static void read_segments(const reader *elf)
{
    bool is_64_bit = elf->word_size == 8;
    for (sc_cursor table = table_at(elf, elf->segments, 8 + 6 * elf->word_size); table.left;) {
        sc_elf_segment segment = {.type = sc_cursor_u32(&table)};
        if (is_64_bit)
            segment.flags = sc_cursor_u32(&table);
        segment.file_offset = sc_cursor_uint(&table, elf->word_size);
        segment.vaddr = sc_cursor_uint(&table, elf->word_size);
        sc_cursor_skip(&table, elf->word_size); // The physical address.
        segment.file_size = sc_cursor_uint(&table, elf->word_size);
        segment.memory_size = sc_cursor_uint(&table, elf->word_size);
        if (!is_64_bit)
            segment.flags = sc_cursor_u32(&table);
        sc_cursor_skip(&table, elf->word_size); // The alignment.
        SC_PUSH(&elf->headers->segments, segment);
    }
}

static sc_span note_field(sc_cursor *cursor, uint32_t size)
{
    sc_span field = sc_cursor_bytes(cursor, size);
    sc_cursor_skip(cursor, SC_MIN(-size & 3, cursor->left));
    return field;
}

sc_build_id sc_elf_build_id_in_notes(sc_span notes)
{
    for (sc_cursor cursor = sc_cursor_of(notes); cursor.left;) {
        uint32_t owner_size = sc_cursor_u32(&cursor);
        uint32_t value_size = sc_cursor_u32(&cursor);
        uint32_t type = sc_cursor_u32(&cursor);
        sc_span owner = note_field(&cursor, owner_size);
        sc_span value = note_field(&cursor, value_size);
        if (type == NT_GNU_BUILD_ID && sc_span_is(sc_span_until_nul(owner), "GNU"))
            return sc_build_id_of(value);
    }
    return (sc_build_id){0};
}

static void read_build_id(sc_elf_headers *headers, sc_span file)
{
    sc_build_id *id = &headers->build_id;
    for (size_t i = 0; i < headers->sections.count && !sc_build_id_is_set(id); i++) {
        if (headers->sections.items[i].type == SHT_NOTE)
            *id = sc_elf_build_id_in_notes(headers->sections.items[i].bytes);
    }
    for (size_t i = 0; i < headers->segments.count && !sc_build_id_is_set(id); i++) {
        const sc_elf_segment *segment = &headers->segments.items[i];
        if (segment->type == PT_NOTE)
            *id = sc_elf_build_id_in_notes(
                sc_span_part(file, segment->file_offset, segment->file_size));
    }
}

bool sc_elf_headers_read(sc_elf_headers *headers, sc_span file)
{
    reader elf = {headers, file};
    if (!read_file_header(&elf))
        return false;
    read_large_counts(&elf);
    read_segments(&elf);
    read_sections(&elf);
    read_build_id(headers, file);
    return true;
}

void sc_elf_headers_deinit(sc_elf_headers *headers)
{
    SC_ARRAY_DEINIT(&headers->segments);
    SC_ARRAY_DEINIT(&headers->sections);
}
