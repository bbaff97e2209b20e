// The unwind tables of one binary, each opened when first needed.
#ifndef SC_UNWIND_TABLES_H
#define SC_UNWIND_TABLES_H

#include "symbols/frame.h"
#include "unwind/site.h"

typedef struct sc_tables sc_tables;

// NULL if this machine has no file for the binary, or one of another architecture.
sc_tables *sc_tables_open(const sc_binary *binary, const sc_machine *machine);
void sc_tables_destroy(sc_tables *tables);

// Asks the most exact table first. The site lasts as long as both `tables` and `arena`.
sc_site sc_tables_compile(sc_tables *tables, uint64_t vaddr, bool is_return, sc_arena *arena);

#endif
