// What one worker has made of whole call chains, for recordings in which most of them recur.
#ifndef SC_SAMPLES_FRAMES_CHAIN_CACHE_H
#define SC_SAMPLES_FRAMES_CHAIN_CACHE_H

#include "base/hash.h"
#include "samples/batch.h"

// Of a chain, its sampled address and mode, and the versions of the maps.
typedef sc_digest sc_chain_key;

typedef struct {
    sc_chain_key key;
    uint32_t first_frame;
    uint32_t depth; // May be 0, for a chain that the filters drop.
    uint32_t flags; // Those that the chain rules gave its sample.
    bool is_filled;
} sc_cached_chain;

typedef struct {
    sc_cached_chain *slots;
    sc_frame_list frames;
    uint32_t samples; // These two in the present trial.
    uint32_t hits;
    uint32_t rest; // The samples to let pass before the next trial.
} sc_chain_cache;

void sc_chain_cache_deinit(sc_chain_cache *cache);

// Whether to use it for the next `count` samples: not at first, nor for a while after it has not
// paid.
bool sc_chain_cache_wake(sc_chain_cache *cache, size_t count);
// After those samples, whether or not each was looked up.
void sc_chain_cache_judge(sc_chain_cache *cache, size_t count);

// A lookup waits for memory twice, unless these two are called in turn, some samples ahead of it.
sc_chain_key sc_chain_cache_expect(const sc_chain_cache *cache, const sc_pending *pending,
                                   unsigned mode, const sc_sample_fields *fields);
void sc_chain_cache_prefetch(const sc_chain_cache *cache, sc_chain_key key);

// The chain's entry, until the next call. If it is not filled, the caller must fill it.
sc_cached_chain *sc_chain_cache_find(sc_chain_cache *cache, sc_chain_key key);
void sc_chain_cache_fill(sc_chain_cache *cache, sc_cached_chain *entry, const sc_frame_id *frames,
                         size_t depth, uint32_t flags);
// Appends the entry's frames.
void sc_chain_cache_expand(const sc_chain_cache *cache, const sc_cached_chain *entry,
                           sc_frame_list *out);

// For a new cache: a short recording is over before it would pay.
#define SC_CHAIN_CACHE_INITIALIZER                                                                 \
    {                                                                                              \
        .rest = 24576                                                                              \
    }

#endif
