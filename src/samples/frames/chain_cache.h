// What one worker has made of whole call chains, for recordings in which most of them recur.
#ifndef SC_SAMPLES_FRAMES_CHAIN_CACHE_H
#define SC_SAMPLES_FRAMES_CHAIN_CACHE_H

#include "base/hash.h"
#include "samples/batch.h"

typedef struct {
    sc_digest digest;
    uint32_t first_frame;
    uint32_t depth; // May be 0, for a chain that the filters drop.
    uint32_t flags; // Those that the chain rules gave its sample.
    uint32_t mode_plus_one;
} sc_cached_chain;

typedef struct {
    sc_cached_chain *slots;
    sc_frame_list frames;
    uint32_t lookups; // These two in the present trial.
    uint32_t hits;
    uint32_t rest; // The samples to let pass before the next trial.
} sc_chain_cache;

void sc_chain_cache_deinit(sc_chain_cache *cache);

// Call it once for each sample. False at first, and for a while after the cache has not paid.
static inline bool sc_chain_cache_is_awake(sc_chain_cache *cache)
{
    cache->rest -= cache->rest > 0;
    return !cache->rest;
}

// True if the sample's chain is known. Either way `*out` is its entry, until the next call; a new
// one must be filled.
bool sc_chain_cache_find(sc_chain_cache *cache, const sc_pending *pending, sc_span chain,
                         sc_cached_chain **out);
void sc_chain_cache_fill(sc_chain_cache *cache, sc_cached_chain *entry, const sc_frame_id *frames,
                         size_t depth, uint32_t flags);
// Appends the entry's frames.
void sc_chain_cache_expand(const sc_chain_cache *cache, const sc_cached_chain *entry,
                           sc_frame_list *out);

// For a new cache: a short recording is over before it would pay.
#define SC_CHAIN_CACHE_INITIALIZER                                                                 \
    {                                                                                              \
        .rest = 2048                                                                               \
    }

#endif
