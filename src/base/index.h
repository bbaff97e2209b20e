// The probing part of a hash set whose items live in an array of the caller's. Zeroed is empty.
//
//     sc_index_probe probe = sc_index_start(&index, hash);
//     while (sc_index_next(&index, &probe, &item))
//         if (matches(item)) return item;
//     sc_index_add(&index, probe, new_item);
#ifndef SC_BASE_INDEX_H
#define SC_BASE_INDEX_H

#include "base/compiler.h"

// Eight bytes a slot: the hash settles most mismatches, and growing reads no item.
typedef struct {
    uint32_t hash;
    uint32_t item_plus_one;
} sc_index_slot;

typedef struct {
    sc_index_slot *slots;
    uint32_t capacity; // A power of two, or 0.
    uint32_t count;
} sc_index;

typedef struct {
    uint32_t hash;
    uint32_t position;
} sc_index_probe;

void sc_index_grow(sc_index *index);
void sc_index_deinit(sc_index *index);

// Starts a search that changes nothing; it cannot end in `sc_index_add`.
static inline sc_index_probe sc_index_search(uint64_t hash)
{
    return (sc_index_probe){(uint32_t)hash, (uint32_t)hash};
}

// Starts a search, first making room for one more item.
static inline sc_index_probe sc_index_start(sc_index *index, uint64_t hash)
{
    if (SC_UNLIKELY(index->count >= index->capacity / 8 * 5))
        sc_index_grow(index);
    return sc_index_search(hash);
}

// Yields the next item that may match.
static inline bool sc_index_next(const sc_index *index, sc_index_probe *probe, uint32_t *item)
{
    for (; index->capacity; probe->position++) {
        sc_index_slot slot = index->slots[probe->position & (index->capacity - 1)];
        if (!slot.item_plus_one)
            break;
        if (slot.hash == probe->hash) {
            probe->position++;
            *item = slot.item_plus_one - 1;
            return true;
        }
    }
    return false;
}

// Ends a search that found nothing.
static inline void sc_index_add(sc_index *index, sc_index_probe probe, uint32_t item)
{
    index->slots[probe.position & (index->capacity - 1)] = (sc_index_slot){probe.hash, item + 1};
    index->count++;
}

static inline void sc_index_prefetch(const sc_index *index, uint64_t hash)
{
    if (index->capacity)
        SC_PREFETCH(&index->slots[hash & (index->capacity - 1)]);
}

#endif
