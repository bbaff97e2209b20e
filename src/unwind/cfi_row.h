// Runs the instructions of call frame information up to an address.
#ifndef SC_UNWIND_CFI_ROW_H
#define SC_UNWIND_CFI_ROW_H

#include "binary/dwarf/cfi_entry.h"
#include "unwind/machine.h"

typedef enum {
    SC_CELL_UNCHANGED, // Or not mentioned.
    SC_CELL_UNDEFINED,
    SC_CELL_SUM,        // `base` plus `offset`.
    SC_CELL_EXPRESSION, // What `expression` computes.
} sc_cell_kind;

// Where the caller's value of a column is.
typedef struct {
    sc_cell_kind kind;
    bool is_stored; // The result is its address.
    uint8_t base;   // A column, or SC_COLUMN_COUNT for a register that no sample has.
    int64_t offset;
    sc_span expression;
} sc_cfi_cell;

typedef struct {
    sc_cfi_cell cfa;
    sc_cfi_cell columns[SC_MOST_REGISTERS + 1]; // The last takes whatever is said of any other.
} sc_cfi_row;

// False if the instructions are damaged.
bool sc_cfi_row_at(const sc_cfi_entry *entry, const sc_machine *machine, uint64_t vaddr,
                   sc_cfi_row *out);

#endif
