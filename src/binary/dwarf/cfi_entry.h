// Decodes the entries of call frame information: that of a function, with the common one it names.
#ifndef SC_BINARY_DWARF_CFI_ENTRY_H
#define SC_BINARY_DWARF_CFI_ENTRY_H

#include "base/cursor.h"

typedef struct {
    sc_span bytes;
    uint64_t vaddr;
    size_t word_size;
    bool is_eh_frame; // Otherwise .debug_frame.
} sc_cfi_section;

typedef struct {
    sc_cfi_section section;
    uint64_t offset; // In the section.
    uint64_t start;  // Of the code.
    uint64_t size;
    uint64_t code_factor;
    int64_t data_factor;
    uint64_t return_column;
    uint8_t address_encoding; // DW_EH_PE_...
    bool is_signal_frame;
    sc_span common_instructions;
    sc_span instructions;
} sc_cfi_entry;

// False if no function's entry can be read at `offset`.
bool sc_cfi_entry_read(const sc_cfi_section *section, uint64_t offset, sc_cfi_entry *out);
// The first that can be read from `*next` on, which is moved past it.
bool sc_cfi_entry_next(const sc_cfi_section *section, uint64_t *next, sc_cfi_entry *out);

// `cursor` must lie in the section. An encoding that needs more to be known counts as an overrun.
uint64_t sc_cfi_read_address(const sc_cfi_section *section, sc_cursor *cursor, uint8_t encoding);

#endif
