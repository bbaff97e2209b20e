// Names for the stubs through which an ELF file calls other files: "memcpy@plt".
#ifndef SC_BINARY_PLT_H
#define SC_BINARY_PLT_H

#include "binary/elf.h"
#include "binary/symbol_table.h"

// Whether `vaddr` lies in a section of stubs.
bool sc_plt_covers(const sc_elf *elf, uint64_t vaddr);

// NULL if there are none. `elf` must hold the instructions.
sc_symbol_table *sc_plt_load(const sc_elf *elf);

#endif
