// The symbols of an ELF file.
#ifndef SC_BINARY_ELF_SYMBOLS_H
#define SC_BINARY_ELF_SYMBOLS_H

#include "binary/elf/elf.h"
#include "binary/elf/symbol_entries.h"
#include "binary/symbol_table.h"

// .symtab, or else .dynsym.
sc_elf_symbols sc_elf_fullest_symbols(const sc_elf *elf);

// The value of any kind of symbol, by a linear search.
SC_MUST_USE bool sc_elf_symbol_value(const sc_elf *elf, sc_span name, uint64_t *out);

// Whether a name only marks where code or data begins: "$x", "$d.12".
bool sc_is_mapping_symbol(sc_span name);

// The functions and code labels, with those of .gnu_debugdata where there is no .symtab, and "@plt"
// for all of .plt. NULL if there are none. `elf` must outlive the table.
sc_symbol_table *sc_elf_load_functions(const sc_elf *elf, sc_precedence precedence);

#endif
