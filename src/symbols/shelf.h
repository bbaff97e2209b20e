// Tables that a recording has built, kept for the session because its frames point to them.
// Thread-safe.
#ifndef SC_SYMBOLS_SHELF_H
#define SC_SYMBOLS_SHELF_H

#include "base/keys.h"
#include "base/once.h"
#include "platform/threads.h"

typedef struct {
    size_t size;
    void (*fill)(void *item, const void *context); // The item starts zeroed.
    void (*deinit)(void *item);
} sc_shelf_kind;

// What an item is made from. Unused fields are zero.
typedef struct {
    const sc_shelf_kind *kind;
    const void *source;
    uint64_t numbers[2];
} sc_shelf_key;

typedef struct sc_shelf_slot sc_shelf_slot;

typedef struct {
    sc_lock lock;
    sc_keys keys;
    SC_ARRAY(sc_shelf_slot *) slots; // By the number of the key.
} sc_shelf;

void sc_shelf_init(sc_shelf *shelf);
// The one item with this key, which the first caller fills.
SC_NEVER_NULL const void *sc_shelf_get(sc_shelf *shelf, sc_shelf_key key, const void *context);
void sc_shelf_deinit(sc_shelf *shelf);

#endif
