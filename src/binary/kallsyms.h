// The kernel's symbols as /proc/kallsyms lists them: lines of "ADDRESS TYPE name [module]".
#ifndef SC_BINARY_KALLSYMS_H
#define SC_BINARY_KALLSYMS_H

#include "binary/symbol_table.h"

typedef struct {
    sc_symbol_table *table; // NULL if no code is named. A module's symbol is "name [module]".
    size_t first_bad_line;  // 0 if every line was understood.
    bool hides_addresses;   // Code was listed at address 0, as kptr_restrict makes it.
} sc_kallsyms;

// The caller destroys the table.
sc_kallsyms sc_kallsyms_parse(sc_span text);

// "name" for "name [module]".
sc_span sc_kallsyms_plain_name(const char *name);

#endif
