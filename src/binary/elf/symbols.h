// The symbols of an ELF file.
#ifndef SC_BINARY_ELF_SYMBOLS_H
#define SC_BINARY_ELF_SYMBOLS_H

#include "binary/elf/elf.h"
#include "binary/symbol_table.h"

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
sc_elf_symbols sc_elf_symbols_of(const sc_elf *elf, const sc_elf_section *section);
// .symtab, or else .dynsym.
sc_elf_symbols sc_elf_fullest_symbols(const sc_elf *elf);
// Zeroed if `index` is past the end.
sc_elf_symbol sc_elf_symbol_at(const sc_elf_symbols *symbols, size_t index);

// The value of any kind of symbol, by a linear search.
SC_MUST_USE bool sc_elf_symbol_value(const sc_elf *elf, sc_span name, uint64_t *out);

// Whether a name only marks where code or data begins: "$x", "$d.12".
bool sc_is_mapping_symbol(sc_span name);

// The functions and code labels, with those of .gnu_debugdata where there is no .symtab, and "@plt"
// for all of .plt. NULL if there are none. `elf` must outlive the table.
sc_symbol_table *sc_elf_load_functions(const sc_elf *elf, sc_precedence precedence);

#endif
