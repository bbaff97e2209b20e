#include "base/map.h"

#include "base/memory.h"

static sc_map_slot *free_slot(const sc_map *map, uint64_t key)
{
    size_t at = sc_hash_salted(key, map->slots);
    while (map->slots[at & (map->capacity - 1)].used)
        at++;
    return &map->slots[at & (map->capacity - 1)];
}

static void grow(sc_map *map)
{
    if (map->count >= UINT32_MAX / 2)
        sc_abandon("a table is full; narrow the question with a filter");
    sc_map grown = {.capacity = SC_MAX(map->capacity * 2, 16), .count = map->count};
    grown.slots = sc_alloc_zeroed(grown.capacity, sizeof *grown.slots);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].used)
            *free_slot(&grown, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = grown;
}

uint32_t *sc_map_insert(sc_map *map, uint64_t key, uint32_t value)
{
    if (map->count * 3 >= map->capacity * 2)
        grow(map);
    sc_map_slot *slot = free_slot(map, key);
    *slot = (sc_map_slot){key, value, true};
    map->count++;
    return &slot->value;
}

void sc_map_deinit(sc_map *map)
{
    free(map->slots);
    *map = (sc_map){0};
}
