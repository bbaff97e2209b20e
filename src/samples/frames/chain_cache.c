#include "samples/frames/chain_cache.h"

enum {
    SLOTS = 1 << 15,
    MOST_FRAMES = 1 << 20,
    TRIAL_LENGTH = 1 << 12,
    LEAST_HITS = TRIAL_LENGTH / 3, // Below this, digests and misses cost more than hits save.
    REST_LENGTH = 16 * TRIAL_LENGTH,
};

void sc_chain_cache_deinit(sc_chain_cache *cache)
{
    free(cache->slots);
    SC_ARRAY_DEINIT(&cache->frames);
}

void sc_chain_cache_judge(sc_chain_cache *cache, size_t count)
{
    cache->samples += (uint32_t)count;
    if (cache->samples < TRIAL_LENGTH)
        return;
    cache->rest = cache->hits < LEAST_HITS ? REST_LENGTH : 0;
    cache->samples = cache->hits = 0;
}

bool sc_chain_cache_wake(sc_chain_cache *cache, size_t count)
{
    if (cache->rest) {
        cache->rest -= (uint32_t)SC_MIN(cache->rest, count);
        return false;
    }
    if (!cache->slots) {
        cache->slots = sc_alloc_zeroed(SLOTS, sizeof *cache->slots);
        SC_RESERVE(&cache->frames, MOST_FRAMES + MOST_FRAMES / 4);
    } else if (cache->frames.count > MOST_FRAMES) {
        memset(cache->slots, 0, SLOTS * sizeof *cache->slots);
        cache->frames.count = 0;
    }
    return true;
}

static sc_cached_chain *slot_of(const sc_chain_cache *cache, sc_chain_key key)
{
    return &cache->slots[(key.low ^ key.high) % SLOTS];
}

sc_chain_key sc_chain_cache_expect(const sc_chain_cache *cache, const sc_pending *pending,
                                   unsigned mode, const sc_sample_fields *fields)
{
    sc_chain_key key = sc_digest_bytes(fields->chain.data, fields->chain.size);
    key.low = sc_hash_u64(key.low + mode) ^ sc_hash_u64(fields->ip);
    key.high ^=
        sc_hash_u64((uint64_t)pending->user_maps.version << 32 | pending->kernel_maps.version);
    SC_PREFETCH(slot_of(cache, key));
    return key;
}

void sc_chain_cache_prefetch(const sc_chain_cache *cache, sc_chain_key key)
{
    enum { FRAMES_PER_LINE = 16 };
    size_t first = slot_of(cache, key)->first_frame;
    for (size_t line = 0; line < 3; line++)
        SC_PREFETCH(cache->frames.items + SC_MIN(first + line * FRAMES_PER_LINE, MOST_FRAMES));
}

sc_cached_chain *sc_chain_cache_find(sc_chain_cache *cache, sc_chain_key key)
{
    sc_cached_chain *entry = slot_of(cache, key);
    entry->is_filled &= entry->key.low == key.low && entry->key.high == key.high;
    entry->key = key;
    cache->hits += entry->is_filled;
    return entry;
}

static void append(sc_frame_list *list, const sc_frame_id *frames, size_t count)
{
    SC_RESERVE(list, count);
    memcpy(list->items + list->count, frames, count * sizeof *frames);
    list->count += count;
}

void sc_chain_cache_fill(sc_chain_cache *cache, sc_cached_chain *entry, const sc_frame_id *frames,
                         size_t depth, uint32_t flags)
{
    entry->first_frame = (uint32_t)cache->frames.count;
    entry->depth = (uint32_t)depth;
    entry->flags = flags;
    entry->is_filled = true;
    append(&cache->frames, frames, depth);
}

void sc_chain_cache_expand(const sc_chain_cache *cache, const sc_cached_chain *entry,
                           sc_frame_list *out)
{
    append(out, cache->frames.items + entry->first_frame, entry->depth);
}
