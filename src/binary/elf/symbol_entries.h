// Decodes the entries of a symbol section.
#ifndef SC_BINARY_ELF_SYMBOL_ENTRIES_H
#define SC_BINARY_ELF_SYMBOL_ENTRIES_H

#include "binary/elf/headers.h"

// One symbol section, entry by entry.
typedef struct {
    sc_span entries;
    sc_span names;
    size_t count;
    bool is_64_bit;
} sc_elf_symbols;

typedef struct {
    const char *name; // NULL if it has none.
    uint64_t value;
    uint64_t size;
    uint16_t section;
    uint8_t type;    // STT_...
    uint8_t binding; // STB_...
} sc_elf_symbol;

// Empty if `section` is NULL.
sc_elf_symbols sc_elf_symbols_of(const sc_elf_headers *elf, const sc_elf_section *section);
// Zeroed if `index` is past the end.
sc_elf_symbol sc_elf_symbol_at(const sc_elf_symbols *symbols, size_t index);

#endif
