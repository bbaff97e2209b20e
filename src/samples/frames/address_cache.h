// From run-time addresses to frames, through one worker's caches and the book of all.
#ifndef SC_SAMPLES_FRAMES_ADDRESS_CACHE_H
#define SC_SAMPLES_FRAMES_ADDRESS_CACHE_H

#include "base/cursor.h"
#include "base/hash.h"
#include "samples/frames/address_book.h"
#include "samples/frames/frame_maker.h"

// A frame id; or, with SC_LOCATION_LIST set, where the count and ids of several frames are.
typedef uint32_t sc_location;

#define SC_LOCATION_LIST (UINT32_C(1) << 31)
#define SC_NO_LOCATION UINT32_MAX

// An address space as one sample saw it.
typedef struct {
    sc_maps maps;
    bool is_kernel;
} sc_space;

static inline sc_space sc_space_of(const sc_pending *pending, unsigned mode,
                                   const sc_recorder *recorder)
{
    // The addresses of a hypervisor or a guest mean nothing in the host's maps.
    if (SC_UNLIKELY(mode >= SC_MODE_HYPERVISOR && recorder->records.has_guests))
        return (sc_space){.maps = {.version = UINT32_MAX, .epoch = UINT32_MAX}};
    bool is_kernel = mode == SC_MODE_KERNEL || mode == SC_MODE_GUEST_KERNEL;
    return (sc_space){is_kernel ? pending->kernel_maps : pending->user_maps, is_kernel};
}

// `tag` is the epoch for which the answer holds, or the version where the mapping is volatile.
typedef struct {
    uint64_t ip;
    uint32_t tag; // 0 in an empty slot.
    sc_location location;
} sc_recent_address;

typedef struct {
    sc_address_key key;
    sc_location location;
    bool is_filled;
} sc_known_function;

// An address that is not cached.
typedef struct {
    const sc_space *space;
    const sc_map_piece *piece; // NULL if none holds it.
    uint64_t ip;
    sc_u64_list upcoming; // Borrowed; see sc_address. Emptied once the symbols have been told.
} sc_new_address;

typedef struct {
    sc_frame_maker maker;
    bool needs_lines; // Now, or later from the frames' addresses.
    // The first cache answers nearly every lookup with one probe, but goes stale with an mmap.
    sc_recent_address *recent;
    size_t recent_mask;
    size_t recent_count;
    uint64_t salt; // So that no file can be made whose addresses all collide.
    // The second needs the mapping found first, and never goes stale. It is the book. Where frames
    // are no finer than functions, this worker's table of those spares it the book's locks.
    sc_address_book *book; // NULL for a lone worker.
    sc_buffer notes;
    SC_ARRAY(sc_known_function) known; // Slots, in which the latest wins.
    size_t known_misses;
    sc_frame_list lists;
} sc_address_cache;

void sc_address_cache_init(sc_address_cache *cache, sc_session *session, sc_modules *modules,
                           sc_address_book *book);
void sc_address_cache_deinit(sc_address_cache *cache);

// Keeps it within its budget. No location from before may be used afterwards.
void sc_address_cache_trim(sc_address_cache *cache);

// What `sc_frame_maker_add` takes. Not cached.
const sc_binary *sc_address_cache_resolve(const sc_address_cache *cache, sc_new_address *address,
                                          sc_frame *out);

// Makes the entry for an address. Samples may come in any order.
sc_recent_address sc_address_cache_locate(sc_address_cache *cache, sc_new_address *address);
// No sample that is earlier than that of the entry may be looked up afterwards.
void sc_address_cache_remember(sc_address_cache *cache, const sc_maps *maps,
                               sc_recent_address entry);
// Both of those.
sc_location sc_address_cache_miss(sc_address_cache *cache, const sc_space *space, uint64_t ip);

static inline size_t sc_address_cache_slot(const sc_address_cache *cache, const sc_maps *maps,
                                           uint64_t ip)
{
    return (size_t)((ip + (maps->epoch * UINT64_C(0x10001000) ^ cache->salt)) *
                        0x9e3779b97f4a7c15 >>
                    40);
}

static inline void sc_address_cache_prefetch(const sc_address_cache *cache, const sc_maps *maps,
                                             uint64_t ip)
{
    SC_PREFETCH(&cache->recent[sc_address_cache_slot(cache, maps, ip) & cache->recent_mask]);
}

// SC_NO_LOCATION if it is not cached.
static inline sc_location sc_address_cache_peek(const sc_address_cache *cache, const sc_maps *maps,
                                                uint64_t ip)
{
    for (size_t at = sc_address_cache_slot(cache, maps, ip);; at++) {
        const sc_recent_address *slot = &cache->recent[at & cache->recent_mask];
        if (SC_LIKELY(slot->ip == ip && (slot->tag == maps->epoch || slot->tag == maps->version)))
            return slot->location;
        if (slot->ip == ip || !slot->tag)
            return SC_NO_LOCATION;
    }
}

// Samples must come in the order of the replay.
static inline sc_location sc_address_cache_find(sc_address_cache *cache, const sc_space *space,
                                                uint64_t ip)
{
    sc_location location = sc_address_cache_peek(cache, &space->maps, ip);
    return SC_LIKELY(location != SC_NO_LOCATION) ? location
                                                 : sc_address_cache_miss(cache, space, ip);
}

// Adds the frames of the 64-bit addresses from `at` on, while each is cached as a single frame, and
// returns where it stopped. This is the hottest loop there is, so it calls nothing.
static inline const char *sc_address_cache_add_known(const sc_address_cache *cache,
                                                     const sc_maps *maps, const char *at,
                                                     const char *end, sc_frame_id **next)
{
    const sc_maps own = *maps;
    sc_frame_id *out = *next;
    for (; at < end; at += 8) {
        uint64_t ip = sc_load_u64(at);
        size_t place = sc_address_cache_slot(cache, &own, ip);
        const sc_recent_address *slot = &cache->recent[place & cache->recent_mask];
        while (SC_UNLIKELY(slot->ip != ip) && slot->tag)
            slot = &cache->recent[++place & cache->recent_mask];
        // As arithmetic: which of the two tags it has could not be predicted.
        uint64_t staleness = (uint64_t)(slot->tag ^ own.epoch) * (slot->tag ^ own.version);
        if (SC_UNLIKELY(staleness || !slot->tag || (slot->location & SC_LOCATION_LIST) ||
                        ip >= SC_FIRST_MARKER))
            break;
        *out++ = (sc_frame_id){slot->location};
    }
    *next = out;
    return at;
}

// Makes a location of the frames that the maker has added to `lists` from `start` on, where
// `sc_address_cache_begin` was called.
size_t sc_address_cache_begin(sc_address_cache *cache);
sc_location sc_address_cache_end(sc_address_cache *cache, size_t start);

// Appends the frames of a location, innermost first.
static inline void sc_address_cache_expand(const sc_address_cache *cache, sc_location location,
                                           sc_frame_list *out)
{
    if (SC_LIKELY(!(location & SC_LOCATION_LIST))) {
        SC_PUSH(out, (sc_frame_id){location});
        return;
    }
    const sc_frame_id *list = &cache->lists.items[location & ~SC_LOCATION_LIST];
    for (uint32_t i = 1; i <= list[0].index; i++)
        SC_PUSH(out, list[i]);
}

#endif
