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

static void count_lookup(sc_chain_cache *cache, bool is_hit)
{
    cache->hits += is_hit;
    if (++cache->lookups < TRIAL_LENGTH)
        return;
    cache->rest = cache->hits < LEAST_HITS ? REST_LENGTH : 0;
    cache->lookups = cache->hits = 0;
}

bool sc_chain_cache_find(sc_chain_cache *cache, const sc_pending *pending, sc_span chain,
                         sc_cached_chain **out)
{
    if (SC_UNLIKELY(!cache->slots)) {
        cache->slots = sc_alloc_zeroed(SLOTS, sizeof *cache->slots);
        SC_RESERVE(&cache->frames, MOST_FRAMES / 4);
    }
    if (SC_UNLIKELY(cache->frames.count > MOST_FRAMES)) {
        memset(cache->slots, 0, SLOTS * sizeof *cache->slots);
        cache->frames.count = 0;
    }
    sc_digest digest = sc_digest_bytes(chain.data, chain.size);
    digest.low ^= sc_hash_u64(pending->ip);
    digest.high ^=
        sc_hash_u64((uint64_t)pending->user_maps.version << 32 | pending->kernel_maps.version);
    sc_cached_chain *entry = *out = &cache->slots[(digest.low ^ digest.high) % SLOTS];
    bool is_hit = entry->digest.low == digest.low && entry->digest.high == digest.high &&
                  entry->mode_plus_one == pending->mode + 1U;
    entry->digest = digest;
    entry->mode_plus_one = pending->mode + 1U;
    count_lookup(cache, is_hit);
    return is_hit;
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
    append(&cache->frames, frames, depth);
}

void sc_chain_cache_expand(const sc_chain_cache *cache, const sc_cached_chain *entry,
                           sc_frame_list *out)
{
    append(out, cache->frames.items + entry->first_frame, entry->depth);
}
