#include "samples/frames/address_cache.h"

enum {
    FIRST_RECENT_SLOTS = 1 << 13,
    GROWTH = 4,
    SHARED_RECENT_SLOTS = 1 << 17,
    MOST_RECENT_SLOTS = 1 << 19,
    MOST_KNOWN = 1 << 16,
    MOST_LISTED_FRAMES = 1 << 22
};

static void reset_recent(sc_address_cache *cache, size_t slots)
{
    sc_recent_address *fresh = sc_alloc_zeroed(slots, sizeof *fresh);
    free(cache->recent);
    cache->recent = fresh;
    cache->recent_mask = slots - 1;
    cache->recent_count = 0;
}

void sc_address_cache_init(sc_address_cache *cache, sc_session *session, sc_modules *modules,
                           sc_address_book *book)
{
    *cache = (sc_address_cache){
        .maker = {session, modules}, .book = book, .salt = sc_hash_salted(0, cache)};
    cache->needs_lines = sc_frame_maker_finds_positions(&cache->maker) ||
                         session->rules.frames.detail == SC_DETAIL_ADDRESS;
    reset_recent(cache, FIRST_RECENT_SLOTS);
}

void sc_address_cache_deinit(sc_address_cache *cache)
{
    sc_frame_maker_deinit(&cache->maker);
    free(cache->recent);
    sc_buffer_deinit(&cache->notes);
    SC_ARRAY_DEINIT(&cache->known);
    sc_index_deinit(&cache->known_index);
    SC_ARRAY_DEINIT(&cache->lists);
}

size_t sc_address_cache_begin(sc_address_cache *cache)
{
    if (cache->lists.count >= SC_LOCATION_LIST)
        sc_abandon("too many inlined frames; leave out --inline");
    SC_PUSH(&cache->lists, (sc_frame_id){0});
    return cache->lists.count - 1;
}

sc_location sc_address_cache_end(sc_address_cache *cache, size_t start)
{
    sc_frame_id *list = &cache->lists.items[start];
    list[0].index = (uint32_t)(cache->lists.count - start - 1);
    if (list[0].index > 1)
        return SC_LOCATION_LIST | (uint32_t)start;
    cache->lists.count = start;
    return list[1].index;
}

const sc_binary *sc_address_cache_resolve(const sc_address_cache *cache, const sc_space *space,
                                          const sc_map_piece *piece, uint64_t ip, sc_frame *out)
{
    sc_address address = {
        .mapping = piece ? piece->mapping : NULL,
        .ip = ip,
        .in_kernel = space->is_kernel,
        .keep_module = cache->maker.session->rules.frames.keep_module,
        .keep_jit_range = cache->maker.session->rules.frames.jit_files != SC_JIT_IN_CACHE,
        .needs_lines = cache->needs_lines,
    };
    const sc_binary *home = sc_modules_resolve(cache->maker.modules, &address, out);
    out->ip = ip;
    out->map_start = piece ? piece->start : 0;
    out->map_end = piece ? piece->end : UINT64_MAX;
    if (piece)
        out->map_file_offset = piece->mapping->file_offset + (piece->start - piece->mapping->start);
    return home;
}

static sc_location locate_function(sc_address_cache *cache, const sc_space *space,
                                   const sc_map_piece *piece, uint64_t ip, uint32_t place)
{
    sc_frame frame;
    const sc_binary *home = sc_address_cache_resolve(cache, space, piece, ip, &frame);
    sc_known_function key = {frame.raw_name ? frame.symbol_vaddr : ip, frame.raw_name, place};
    sc_index_probe probe =
        sc_index_start(&cache->known_index, sc_hash_salted(key.vaddr ^ sc_hash_u64(place), cache));
    for (uint32_t item; sc_index_next(&cache->known_index, &probe, &item);) {
        const sc_known_function *known = &cache->known.items[item];
        if (known->vaddr == key.vaddr && known->place == place && known->name == key.name)
            return known->location;
    }
    size_t start = sc_address_cache_begin(cache);
    sc_frame_maker_add(&cache->maker, frame, home, &cache->lists);
    key.location = sc_address_cache_end(cache, start);
    sc_index_add(&cache->known_index, probe, (uint32_t)cache->known.count);
    SC_PUSH(&cache->known, key);
    return key.location;
}

static sc_location locate_address(sc_address_cache *cache, const sc_space *space,
                                  const sc_map_piece *piece, uint64_t ip, uint32_t place)
{
    size_t start = sc_address_cache_begin(cache);
    cache->notes.count = 0;
    if (sc_address_book_find(cache->book, ip, place, &cache->notes)) {
        sc_frame_maker_adopt(&cache->maker, sc_buffer_span(&cache->notes), &cache->lists);
    } else {
        sc_frame frame;
        const sc_binary *home = sc_address_cache_resolve(cache, space, piece, ip, &frame);
        sc_frame_maker_add(&cache->maker, frame, home, &cache->lists);
        sc_frame_maker_describe(&cache->maker, cache->lists.items + start + 1,
                                cache->lists.count - start - 1, &cache->notes);
        sc_address_book_add(cache->book, ip, place, sc_buffer_span(&cache->notes));
    }
    return sc_address_cache_end(cache, start);
}

static sc_location locate(sc_address_cache *cache, const sc_space *space, const sc_map_piece *piece,
                          uint64_t ip)
{
    uint32_t place = piece ? piece->number : space->is_kernel ? UINT32_MAX : 0;
    bool by_function =
        cache->maker.session->rules.frames.detail == SC_DETAIL_FUNCTION && !cache->needs_lines;
    return by_function ? locate_function(cache, space, piece, ip, place)
                       : locate_address(cache, space, piece, ip, place);
}

static void remember(sc_address_cache *cache, const sc_maps *maps, sc_recent_address entry)
{
    size_t at = sc_address_cache_slot(cache, maps, entry.ip) & cache->recent_mask;
    while (cache->recent[at].tag && cache->recent[at].ip != entry.ip)
        at = (at + 1) & cache->recent_mask;
    cache->recent_count += !cache->recent[at].tag;
    cache->recent[at] = entry;
}

static bool is_current(const sc_recent_address *entry, const sc_maps *maps)
{
    return entry->tag == maps->epoch || entry->tag == maps->version;
}

// Only the entries of the address space at hand move over, which clears out those gone stale.
static void make_room(sc_address_cache *cache, const sc_maps *maps)
{
    sc_recent_address *old = cache->recent;
    size_t old_slots = cache->recent_mask + 1;
    size_t current = 0;
    for (size_t i = 0; i < old_slots; i++)
        current += is_current(&old[i], maps);
    // Up to a point the table grows regardless: the rest may be those of other processes.
    bool grows = old_slots < SHARED_RECENT_SLOTS || current > cache->recent_count / GROWTH;
    cache->recent = NULL;
    reset_recent(cache, SC_MIN(old_slots * (grows ? GROWTH : 1), (size_t)MOST_RECENT_SLOTS));
    for (size_t i = 0; i < old_slots && old_slots < MOST_RECENT_SLOTS; i++)
        if (is_current(&old[i], maps))
            remember(cache, maps, old[i]);
    free(old);
}

static void keep_within_budget(sc_address_cache *cache, const sc_maps *maps)
{
    size_t slots = cache->recent_mask + 1;
    bool forgets_lists = cache->lists.count >= MOST_LISTED_FRAMES;
    if (forgets_lists) {
        cache->lists.count = 0;
        reset_recent(cache, slots);
    }
    if (forgets_lists || cache->known.count == MOST_KNOWN) {
        cache->known.count = 0;
        sc_index_deinit(&cache->known_index);
    }
    // A sparse table seldom needs a second probe, whose branch cannot be predicted.
    if (cache->recent_count >= (slots < MOST_RECENT_SLOTS ? slots / 4 : slots / 8 * 5))
        make_room(cache, maps);
}

sc_location sc_address_cache_miss(sc_address_cache *cache, const sc_space *space, uint64_t ip)
{
    keep_within_budget(cache, &space->maps);
    const sc_map_piece *piece = sc_maps_find(&space->maps, ip);
    sc_location location = locate(cache, space, piece, ip);
    bool lasts = piece && !piece->mapping->is_volatile;
    remember(cache, &space->maps,
             (sc_recent_address){ip, lasts ? space->maps.epoch : space->maps.version, location});
    return location;
}
