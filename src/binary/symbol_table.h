// Named ranges of code, searched by address. Once finished, any thread may search a table.
#ifndef SC_BINARY_SYMBOL_TABLE_H
#define SC_BINARY_SYMBOL_TABLE_H

#include "base/arena.h"
#include "binary/named_code.h"
#include "binary/symbol.h"

// Which symbol names an address that several cover.
typedef enum {
    SC_PREFER_LAST_ALIAS,   // The innermost; of aliases the last, as in simpleperf.
    SC_PREFER_PUBLIC_ALIAS, // The innermost; of aliases the most public, as in Linux perf.
    SC_PREFER_NEWEST,       // The last added: generated code replaces what was there.
} sc_precedence;

typedef struct sc_symbol_table sc_symbol_table;

SC_NEVER_NULL sc_symbol_table *sc_symbol_table_create(sc_precedence precedence);
void sc_symbol_table_destroy(sc_symbol_table *table);

// Makes room for at most this many more, which spares moving a large table as it grows.
void sc_symbol_table_reserve(sc_symbol_table *table, size_t count);
// The name must outlive the table, or come from `sc_symbol_table_keep`.
void sc_symbol_table_add(sc_symbol_table *table, sc_symbol symbol);
// Adds `count` symbols, for any thread to fill in before more room is needed than was reserved.
// None may pass the end of the address space. Takes the arena of their names, if there is one.
sc_symbol *sc_symbol_table_add_later(sc_symbol_table *table, size_t count, sc_arena *names);
// A terminated copy that lasts as long as the table.
SC_NEVER_NULL const char *sc_symbol_table_keep(sc_symbol_table *table, sc_span name);
// Adds what a parser finds.
sc_named_code_sink sc_symbol_table_sink(sc_symbol_table *table);
// Ends the adding. Returns the table, or destroys it and returns NULL if it is empty.
sc_symbol_table *sc_symbol_table_finish(sc_symbol_table *table);

// The functions below take NULL for an empty table.

const sc_symbol *sc_symbol_table_find(const sc_symbol_table *table, uint64_t vaddr);
// Finding a symbol waits for memory three times. This waits for many addresses at once, each of
// which is to be found at `shift` past it.
void sc_symbol_table_prefetch(const sc_symbol_table *table, const uint64_t *addresses, size_t count,
                              uint64_t shift);
// In order of address.
const sc_symbol *sc_symbol_table_all(const sc_symbol_table *table, size_t *out_count);
// The lowest symbol of that name, by a linear search.
const sc_symbol *sc_symbol_table_named(const sc_symbol_table *table, sc_span name);

// A symbol's `names`, to be filled in.
SC_NEVER_NULL sc_name_cache *sc_symbol_table_cache(const sc_symbol_table *table,
                                                   const sc_symbol *symbol);

#endif
