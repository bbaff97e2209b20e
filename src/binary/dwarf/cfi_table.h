// A table of call frame information, .eh_frame or .debug_frame: from an address to the instructions
// that describe its function. Any thread may search one.
#ifndef SC_BINARY_DWARF_CFI_TABLE_H
#define SC_BINARY_DWARF_CFI_TABLE_H

#include "binary/dwarf/cfi_entry.h"
#include "binary/elf/elf.h"
#include "binary/range_table.h"

// A zeroed table is empty.
typedef struct sc_cfi_table {
    sc_cfi_section section;
    // The linker's index, from .eh_frame_hdr: pairs of distances from `index_base`.
    sc_span sorted;
    uint64_t index_base;
    sc_range_table entry_at; // Ours, where there is none.
} sc_cfi_table;

// Each fills a zeroed table. `elf` may be NULL, and must outlive the table.
void sc_cfi_table_init_eh_frame(sc_cfi_table *table, const sc_elf *elf);
void sc_cfi_table_init_debug_frame(sc_cfi_table *table, const sc_elf *elf);
void sc_cfi_table_deinit(sc_cfi_table *table);

bool sc_cfi_table_find(const sc_cfi_table *table, uint64_t vaddr, sc_cfi_entry *out);

#endif
