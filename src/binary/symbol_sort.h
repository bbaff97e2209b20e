// Sorts symbols by address, which is most of the cost of loading a large table. That gets threads
// of its own, for the processors of the workers that wait for it.
#ifndef SC_BINARY_SYMBOL_SORT_H
#define SC_BINARY_SYMBOL_SORT_H

#include "binary/symbol.h"

enum { SC_MOST_SYMBOL_SHARES = 16 };

typedef struct {
    size_t count; // At least 1.
    size_t symbol_count;
} sc_symbol_shares;

sc_symbol_shares sc_symbol_shares_of(size_t symbol_count);

// `share` may be the count, for where the last one ends.
static inline size_t sc_symbol_share_start(sc_symbol_shares shares, size_t share)
{
    return (size_t)((uint64_t)shares.symbol_count * share / shares.count);
}

// Sets each one's `order`, which those of one address keep. Takes the memory, of at least one
// symbol, and returns it or another.
SC_NEVER_NULL sc_symbol *sc_symbols_sort(sc_symbol *symbols, size_t count);

#endif
