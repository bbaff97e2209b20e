#include "base/interner.h"

#include <stdatomic.h>

#include "base/arena.h"
#include "base/hash.h"
#include "base/index.h"
#include "base/memory.h"
#include "platform/threads.h"

// A lock per shard keeps workers from queueing; pages let the list grow without moving.
enum { SHARD_BITS = 4, PAGE_ITEMS = 1 << 14 };

typedef struct {
    sc_lock lock;
    sc_index index;
    sc_arena arena;
    char rest_of_cache_line[48];
} shard;

struct sc_interner {
    shard shards[1 << SHARD_BITS];
    _Atomic(const sc_interned **) pages[SC_MOST_INTERNED / PAGE_ITEMS];
    atomic_uint count;
};

sc_interner *sc_interner_create(void)
{
    sc_interner *interner = SC_NEW(sc_interner);
    for (size_t i = 0; i < SC_COUNT(interner->shards); i++)
        sc_lock_init(&interner->shards[i].lock);
    return interner;
}

void sc_interner_destroy(sc_interner *interner)
{
    if (!interner)
        return;
    for (size_t i = 0; i < SC_COUNT(interner->shards); i++) {
        sc_lock_deinit(&interner->shards[i].lock);
        sc_index_deinit(&interner->shards[i].index);
        sc_arena_deinit(&interner->shards[i].arena);
    }
    for (size_t i = 0; i < SC_COUNT(interner->pages); i++)
        free((void *)interner->pages[i]);
    free(interner);
}

static const sc_interned **page_for(sc_interner *interner, uint32_t index)
{
    const sc_interned **page = interner->pages[index / PAGE_ITEMS];
    if (page)
        return page;
    const sc_interned **fresh = sc_alloc(PAGE_ITEMS, sizeof *fresh);
    if (atomic_compare_exchange_strong(&interner->pages[index / PAGE_ITEMS], &page, fresh))
        return fresh;
    free((void *)fresh);
    return page;
}

static const sc_interned *add(sc_interner *interner, shard *home, sc_span bytes)
{
    uint32_t index = interner->count++;
    if (index >= SC_MOST_INTERNED || bytes.size >= UINT32_MAX)
        sc_abandon("too many distinct names or frames; narrow the question with a filter");
    sc_interned *item = sc_arena_alloc(&home->arena, 1, sizeof *item + bytes.size + 1);
    item->index = index;
    item->size = (uint32_t)bytes.size;
    if (bytes.size)
        memcpy(item->text, bytes.data, bytes.size);
    item->text[bytes.size] = '\0';
    page_for(interner, index)[index % PAGE_ITEMS] = item;
    return item;
}

const sc_interned *sc_intern(sc_interner *interner, const void *bytes, size_t size)
{
    sc_span wanted = {bytes, size};
    uint64_t hash = sc_hash_bytes(bytes, size);
    shard *home = &interner->shards[hash >> (64 - SHARD_BITS)];
    sc_lock_acquire(&home->lock);
    const sc_interned *found = NULL;
    sc_index_probe probe = sc_index_start(&home->index, hash);
    for (uint32_t index; !found && sc_index_next(&home->index, &probe, &index);) {
        const sc_interned *item = sc_interner_at(interner, index);
        if (sc_span_equal((sc_span){item->text, item->size}, wanted))
            found = item;
    }
    if (!found) {
        found = add(interner, home, wanted);
        sc_index_add(&home->index, probe, found->index);
    }
    sc_lock_release(&home->lock);
    return found;
}

const sc_interned *sc_interner_at(const sc_interner *interner, uint32_t index)
{
    return interner->pages[index / PAGE_ITEMS][index % PAGE_ITEMS];
}

uint32_t sc_interner_count(const sc_interner *interner)
{
    return interner->count;
}
