#include "samples/frames/address_cache.h"

enum {
    FIRST_RECENT_SLOTS = 1 << 13,
    GROWTH = 4,
    SHARED_RECENT_SLOTS = 1 << 17,
    MOST_RECENT_SLOTS = 1 << 19,
    FIRST_KNOWN_SLOTS = 1 << 9,
    MOST_KNOWN_SLOTS = 1 << 17,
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
    SC_ARRAY_DEINIT(&cache->lists);
}

size_t sc_address_cache_begin(sc_address_cache *cache)
{
    if (cache->lists.count >= SC_LOCATION_LIST - 1)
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

// Whether the address would give the same frames in any mapping of the piece's module.
static bool is_interchangeable(const sc_address_cache *cache, const sc_map_piece *piece)
{
    return piece && piece->mapping->is_interchangeable &&
           cache->maker.session->rules.frames.detail < SC_DETAIL_MAPPING;
}

static uint64_t place_of(const sc_address_cache *cache, const sc_new_address *address)
{
    const sc_map_piece *piece = address->piece;
    if (is_interchangeable(cache, piece))
        return (uint64_t)(uintptr_t)piece->mapping->module << 1 | 1;
    return (uint64_t)(piece ? piece->number : address->space->is_kernel ? UINT32_MAX : 0) << 1;
}

const sc_binary *sc_address_cache_resolve(const sc_address_cache *cache, sc_new_address *address,
                                          sc_frame *out)
{
    const sc_map_piece *piece = address->piece;
    const sc_frame_rules *rules = &cache->maker.session->rules.frames;
    sc_address asked = {
        .mapping = piece ? piece->mapping : NULL,
        .ip = address->ip,
        .in_kernel = address->space->is_kernel,
        .keep_module = rules->keep_module,
        .keep_jit_range = rules->jit_files != SC_JIT_IN_CACHE,
        .needs_lines = cache->needs_lines,
        .upcoming = address->upcoming.items,
        .upcoming_count = address->upcoming.count,
    };
    address->upcoming.count = 0;
    const sc_binary *home = sc_modules_resolve(cache->maker.modules, &asked, out);
    out->ip = address->ip;
    if (is_interchangeable(cache, piece))
        return home;
    out->map_start = piece ? piece->start : 0;
    out->map_end = piece ? piece->end : UINT64_MAX;
    if (piece)
        out->map_file_offset = piece->mapping->file_offset + (piece->start - piece->mapping->start);
    return home;
}

static sc_location look_up_in_book(sc_address_cache *cache, sc_address_key key)
{
    cache->notes.count = 0;
    if (!cache->book || !sc_address_book_find(cache->book, key, &cache->notes))
        return SC_NO_LOCATION;
    size_t start = sc_address_cache_begin(cache);
    sc_frame_maker_adopt(&cache->maker, sc_buffer_span(&cache->notes), &cache->lists);
    return sc_address_cache_end(cache, start);
}

static sc_location make_for_book(sc_address_cache *cache, sc_address_key key, const sc_frame *frame,
                                 const sc_binary *home)
{
    size_t start = sc_address_cache_begin(cache);
    sc_frame_maker_add(&cache->maker, *frame, home, &cache->lists);
    if (cache->book) {
        cache->notes.count = 0;
        sc_frame_maker_describe(&cache->maker, cache->lists.items + start + 1,
                                cache->lists.count - start - 1, &cache->notes);
        sc_address_book_add(cache->book, key, sc_buffer_span(&cache->notes));
    }
    return sc_address_cache_end(cache, start);
}

// Growing forgets them all, as the book soon fills the table again.
static sc_known_function *known_slot(sc_address_cache *cache, sc_address_key key)
{
    size_t slots = cache->known.count;
    if (cache->known_misses >= slots / 2 && slots < MOST_KNOWN_SLOTS) {
        SC_ARRAY_DEINIT(&cache->known);
        slots = SC_MAX(slots * GROWTH, (size_t)FIRST_KNOWN_SLOTS);
        SC_EXTEND(&cache->known, slots);
        cache->known_misses = 0;
    }
    return &cache->known.items[sc_address_key_hash(key, cache) & (slots - 1)];
}

static sc_location locate_function(sc_address_cache *cache, sc_new_address *address)
{
    sc_frame frame;
    const sc_binary *home = sc_address_cache_resolve(cache, address, &frame);
    sc_address_key key = {frame.raw_name ? frame.symbol_vaddr : address->ip,
                          place_of(cache, address), frame.raw_name};
    sc_known_function *known = known_slot(cache, key);
    if (known->is_filled && sc_address_key_equal(known->key, key))
        return known->location;
    cache->known_misses++;
    sc_location location = look_up_in_book(cache, key);
    if (location == SC_NO_LOCATION)
        location = make_for_book(cache, key, &frame, home);
    *known = (sc_known_function){key, location, true};
    return location;
}

static sc_location locate_address(sc_address_cache *cache, sc_new_address *address)
{
    sc_address_key key = {address->ip, place_of(cache, address)};
    sc_location location = look_up_in_book(cache, key);
    if (location != SC_NO_LOCATION)
        return location;
    sc_frame frame;
    const sc_binary *home = sc_address_cache_resolve(cache, address, &frame);
    return make_for_book(cache, key, &frame, home);
}

sc_recent_address sc_address_cache_locate(sc_address_cache *cache, sc_new_address *address)
{
    bool by_function =
        cache->maker.session->rules.frames.detail == SC_DETAIL_FUNCTION && !cache->needs_lines;
    const sc_map_piece *piece = address->piece;
    bool lasts = (piece && !piece->mapping->is_volatile) || is_interchangeable(cache, piece);
    const sc_maps *maps = &address->space->maps;
    return (sc_recent_address){address->ip, lasts ? maps->epoch : maps->version,
                               by_function ? locate_function(cache, address)
                                           : locate_address(cache, address)};
}

static void put(sc_address_cache *cache, const sc_maps *maps, sc_recent_address entry)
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
            put(cache, maps, old[i]);
    free(old);
}

void sc_address_cache_trim(sc_address_cache *cache)
{
    if (cache->lists.count < MOST_LISTED_FRAMES)
        return;
    cache->lists.count = 0;
    reset_recent(cache, cache->recent_mask + 1);
    SC_ARRAY_DEINIT(&cache->known);
}

void sc_address_cache_remember(sc_address_cache *cache, const sc_maps *maps,
                               sc_recent_address entry)
{
    // A sparse table seldom needs a second probe, whose branch cannot be predicted.
    size_t slots = cache->recent_mask + 1;
    if (cache->recent_count >= (slots < MOST_RECENT_SLOTS ? slots / 4 : slots / 8 * 5))
        make_room(cache, maps);
    put(cache, maps, entry);
}

sc_location sc_address_cache_miss(sc_address_cache *cache, const sc_space *space, uint64_t ip)
{
    sc_new_address address = {space, sc_maps_find(&space->maps, ip), ip};
    sc_recent_address entry = sc_address_cache_locate(cache, &address);
    sc_address_cache_remember(cache, &space->maps, entry);
    return entry.location;
}
