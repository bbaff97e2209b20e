// The table by which Go's runtime prints its own stacks, and which no stripping removes: functions,
// lines and inlined calls, from Go 1.16 on. Any thread may read an open one.
#ifndef SC_BINARY_GO_TABLE_H
#define SC_BINARY_GO_TABLE_H

#include "binary/elf/elf.h"

typedef struct sc_go_table sc_go_table;

// The spans point into the file.
typedef struct {
    uint64_t vaddr;
    uint64_t size;
    sc_span name;
} sc_go_function;

typedef struct {
    sc_span function;
    sc_span file; // Empty if unknown.
    uint32_t line;
} sc_go_position;

// Quick, and false for nearly every file that has no table.
bool sc_elf_may_be_go(const sc_elf *elf);

// NULL if the file has no table that can be read. `elf` must outlive the result.
sc_go_table *sc_go_table_open(const sc_elf *elf);
void sc_go_table_close(sc_go_table *table);

SC_MUST_USE bool sc_go_table_function(const sc_go_table *table, uint64_t vaddr,
                                      sc_go_function *out);
// Writes the position of the instruction, then that of each inlined call around it, outwards.
// Returns how many were written: 0 if the address is not described, or they do not fit.
size_t sc_go_table_positions(const sc_go_table *table, uint64_t vaddr, sc_go_position *out,
                             size_t capacity);

#endif
