#include "binary/dwarf/cfi_table.h"

#include "binary/dwarf/format.h"
#include "binary/elf/format.h"

enum { PAIR_SIZE = 8 };

// Linkers leave the entries of discarded functions at address 0, where they would hide real ones.
static void index_entries(sc_cfi_table *table)
{
    sc_range_entries ranges = {0};
    sc_cfi_entry entry;
    for (uint64_t next = 0; sc_cfi_entry_next(&table->section, &next, &entry);) {
        if (entry.start && entry.start + entry.size > entry.start && entry.offset < SC_NO_RANGE)
            SC_PUSH(&ranges, (sc_range_entry){entry.start, entry.start + entry.size,
                                              (uint32_t)entry.offset});
    }
    sc_range_table_fill_lowest(&table->entry_at, &ranges);
    SC_ARRAY_DEINIT(&ranges);
}

// Through its segment, which outlasts section headers.
static void read_linkers_index(sc_cfi_table *table, const sc_elf *elf)
{
    const sc_elf_segment *segment = sc_elf_segment_of_type(elf, PT_GNU_EH_FRAME);
    if (!segment)
        return;
    sc_cfi_section header = table->section;
    header.bytes = sc_elf_segment_bytes(elf, segment);
    header.vaddr = segment->vaddr;
    sc_cursor cursor = sc_cursor_of(header.bytes);
    uint8_t version = sc_cursor_u8(&cursor);
    uint8_t start_encoding = sc_cursor_u8(&cursor);
    uint8_t count_encoding = sc_cursor_u8(&cursor);
    uint8_t pair_encoding = sc_cursor_u8(&cursor);
    uint64_t start = sc_cfi_read_address(&header, &cursor, start_encoding);
    if (cursor.overran || version != 1)
        return;
    if (!table->section.bytes.size) {
        table->section.bytes = sc_elf_bytes_at(elf, start);
        table->section.vaddr = start;
    }
    uint64_t count = sc_cfi_read_address(&header, &cursor, count_encoding);
    if (pair_encoding == (DW_EH_PE_datarel | DW_EH_PE_sdata4))
        table->sorted = sc_cursor_items(&cursor, count, PAIR_SIZE);
    table->index_base = header.vaddr;
}

void sc_cfi_table_init_eh_frame(sc_cfi_table *table, const sc_elf *elf)
{
    if (!elf)
        return;
    const sc_elf_section *named = sc_elf_section_named(elf, ".eh_frame");
    table->section = (sc_cfi_section){.word_size = sc_elf_word_size(elf), .is_eh_frame = true};
    if (named) {
        table->section.bytes = named->bytes;
        table->section.vaddr = named->vaddr;
    }
    read_linkers_index(table, elf);
    if (!table->sorted.size)
        index_entries(table);
}

void sc_cfi_table_init_debug_frame(sc_cfi_table *table, const sc_elf *elf)
{
    if (!elf)
        return;
    table->section.bytes = sc_elf_contents(elf, sc_elf_debug_section(elf, "frame", NULL));
    table->section.word_size = sc_elf_word_size(elf);
    index_entries(table);
}

void sc_cfi_table_deinit(sc_cfi_table *table)
{
    sc_range_table_deinit(&table->entry_at);
}

static uint64_t sorted_address(const sc_cfi_table *table, size_t pair, size_t half)
{
    int32_t distance = (int32_t)sc_load_u32(table->sorted.data + pair * PAIR_SIZE + half * 4);
    uint64_t address = table->index_base + (uint64_t)(int64_t)distance;
    return table->section.word_size == 8 ? address : (uint32_t)address;
}

// Of the only entry that can cover the address; past the end if there is none.
static uint64_t find_offset(const sc_cfi_table *table, uint64_t vaddr)
{
    if (!table->sorted.size) {
        uint32_t offset = sc_range_table_find(&table->entry_at, vaddr);
        return offset == SC_NO_RANGE ? UINT64_MAX : offset;
    }
    size_t low = 0;
    for (size_t high = table->sorted.size / PAIR_SIZE; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sorted_address(table, middle, 0) <= vaddr)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? sorted_address(table, low - 1, 1) - table->section.vaddr : UINT64_MAX;
}

bool sc_cfi_table_find(const sc_cfi_table *table, uint64_t vaddr, sc_cfi_entry *out)
{
    return sc_cfi_entry_read(&table->section, find_offset(table, vaddr), out) &&
           vaddr - out->start < out->size;
}
