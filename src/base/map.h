// A hash map from any 64-bit key to a 32-bit value, usually an index into an array of the caller's.
// A zeroed map is empty. It cannot be iterated, so its order cannot reach an output.
#ifndef SC_BASE_MAP_H
#define SC_BASE_MAP_H

#include "base/hash.h"

typedef struct {
    uint64_t key;
    uint32_t value;
    bool used;
} sc_map_slot;

typedef struct {
    sc_map_slot *slots;
    size_t capacity; // A power of two, or 0.
    size_t count;
} sc_map;

// Two 32-bit values as one key.
static inline uint64_t sc_map_key(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

// The key's value, or NULL. Valid until the next insertion.
static inline uint32_t *sc_map_find(const sc_map *map, uint64_t key)
{
    if (!map->capacity)
        return NULL;
    for (size_t at = sc_hash_salted(key, map->slots);; at++) {
        sc_map_slot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->used)
            return NULL;
        if (slot->key == key)
            return &slot->value;
    }
}

// Adds a key that is not in the map.
SC_NEVER_NULL uint32_t *sc_map_insert(sc_map *map, uint64_t key, uint32_t value);

// The key's value, which is `initial` if the key is new. Valid until the next insertion.
static inline uint32_t *sc_map_get(sc_map *map, uint64_t key, uint32_t initial)
{
    uint32_t *value = sc_map_find(map, key);
    return value ? value : sc_map_insert(map, key, initial);
}

// Numbers keys 0, 1, 2... in the order of their first use.
static inline uint32_t sc_map_number(sc_map *map, uint64_t key)
{
    return *sc_map_get(map, key, (uint32_t)map->count);
}

void sc_map_deinit(sc_map *map);

#endif
