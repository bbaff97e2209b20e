// Opens one table of call frame information for libdw. One thread at a time may use it.
#ifndef SC_UNWIND_CFI_TABLE_H
#define SC_UNWIND_CFI_TABLE_H

#include <elfutils/libdw.h>

#include "binary/elf/handle.h"

typedef struct {
    Dwarf_CFI *cfi; // NULL if the file has no such table.
    Dwarf *dwarf;
    sc_elf_handle handle;
} sc_cfi_table;

// `table` must be zeroed, and stays so if `elf` is NULL.
void sc_cfi_table_init_eh_frame(sc_cfi_table *table, const sc_elf *elf);
void sc_cfi_table_init_debug_frame(sc_cfi_table *table, const sc_elf *elf);
void sc_cfi_table_deinit(sc_cfi_table *table);

#endif
