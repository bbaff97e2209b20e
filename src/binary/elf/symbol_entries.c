#include "binary/elf/symbol_entries.h"

#include "base/cursor.h"

enum { WIDE_ENTRY_SIZE = 24, NARROW_ENTRY_SIZE = 16 };

sc_elf_symbols sc_elf_symbols_of(const sc_elf_headers *elf, const sc_elf_section *section)
{
    size_t section_count = elf->sections.count;
    const sc_elf_section *sections = elf->sections.items;
    sc_elf_symbols symbols = {.is_64_bit = elf->word_size == 8};
    sc_span unterminated;
    if (section && section->link < section_count &&
        sc_span_split_last(sections[section->link].bytes, '\0', &symbols.names, &unterminated)) {
        symbols.entries = section->bytes;
        symbols.count =
            section->bytes.size / (symbols.is_64_bit ? WIDE_ENTRY_SIZE : NARROW_ENTRY_SIZE);
    }
    return symbols;
}

sc_elf_symbol sc_elf_symbol_at(const sc_elf_symbols *symbols, size_t index)
{
    if (index >= symbols->count)
        return (sc_elf_symbol){0};
    bool is_wide = symbols->is_64_bit;
    const char *entry =
        symbols->entries.data + index * (is_wide ? WIDE_ENTRY_SIZE : NARROW_ENTRY_SIZE);
    uint32_t name = sc_load_u32(entry);
    const char *attributes = entry + (is_wide ? 4 : 12);
    return (sc_elf_symbol){
        .name = name && name < symbols->names.size ? symbols->names.data + name : NULL,
        .value = is_wide ? sc_load_u64(entry + 8) : sc_load_u32(entry + 4),
        .size = is_wide ? sc_load_u64(entry + 16) : sc_load_u32(entry + 8),
        .section = sc_load_u16(attributes + 2),
        .type = (uint8_t)attributes[0] & 0xf,
        .binding = (uint8_t)attributes[0] >> 4,
    };
}
