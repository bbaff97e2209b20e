// A set of byte strings that any thread may add to: equal bytes give one and the same item.
#ifndef SC_BASE_INTERNER_H
#define SC_BASE_INTERNER_H

#include "base/compiler.h"

typedef struct {
    // Dense, from 0, so it can index an array. It depends on how threads were scheduled, so it
    // must never decide an order or be printed.
    uint32_t index;
    uint32_t size;
    char text[]; // Aligned to 8 bytes, and followed by a NUL.
} sc_interned;

typedef struct sc_interner sc_interner;

enum { SC_MOST_INTERNED = 1 << 25 };

SC_NEVER_NULL sc_interner *sc_interner_create(void);
void sc_interner_destroy(sc_interner *interner);

// The item lasts as long as the interner.
SC_NEVER_NULL const sc_interned *sc_intern(sc_interner *interner, const void *bytes, size_t size);
// Takes no lock. `index` must come from an item of this interner.
SC_NEVER_NULL const sc_interned *sc_interner_at(const sc_interner *interner, uint32_t index);
uint32_t sc_interner_count(const sc_interner *interner);

#endif
