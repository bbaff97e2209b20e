// Checks a table of symbols that a parser has filled.
#ifndef SC_TESTS_FUZZ_SYMBOL_TABLE_H
#define SC_TESTS_FUZZ_SYMBOL_TABLE_H

#include "binary/symbol_table.h"
#include "fuzz.h"

static inline void check_and_destroy(sc_symbol_table *table)
{
    size_t count;
    const sc_symbol *symbols = sc_symbol_table_all(table, &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t vaddr = symbols[i].vaddr;
        const sc_symbol *found = sc_symbol_table_find(table, vaddr);
        touch(sc_span_of(symbols[i].name));
        require(i == 0 || symbols[i - 1].vaddr <= vaddr, "symbols are in order of address");
        require(!found || vaddr - found->vaddr < found->size, "a symbol covers what it names");
    }
    sc_symbol_table_destroy(table);
}

#endif
