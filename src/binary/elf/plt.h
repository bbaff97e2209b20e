// Names for the stubs through which an ELF file calls other files: "memcpy@plt".
#ifndef SC_BINARY_ELF_PLT_H
#define SC_BINARY_ELF_PLT_H

#include "binary/elf/elf.h"
#include "binary/symbol_table.h"

// Whether `vaddr` lies in a section of stubs.
bool sc_plt_covers(const sc_elf *elf, uint64_t vaddr);

typedef struct {
    uint64_t start;
    uint64_t end;
} sc_plt_bounds;

// No stub lies outside these, though other code may lie inside.
sc_plt_bounds sc_plt_bounds_of(const sc_elf *elf);

// NULL if there are none. `elf` must hold the instructions.
sc_symbol_table *sc_plt_load(const sc_elf *elf);

#endif
