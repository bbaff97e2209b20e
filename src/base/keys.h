// Numbers byte strings 0, 1, 2... in the order of their first use. A zeroed table is empty.
// A struct can be a key if it has no padding, or was cleared with memset.
#ifndef SC_BASE_KEYS_H
#define SC_BASE_KEYS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"

typedef struct {
    SC_ARRAY(sc_span) list; // Copies of the keys, by number: aligned, terminated and never moved.
    sc_index index;
    sc_arena arena;
} sc_keys;

// A new key gets the number `list.count`.
uint32_t sc_keys_number(sc_keys *keys, const void *bytes, size_t size);
bool sc_keys_find(const sc_keys *keys, const void *bytes, size_t size, uint32_t *out);
bool sc_keys_contain(const sc_keys *keys, sc_span key);
void sc_keys_deinit(sc_keys *keys);

#endif
