#include "samples/locator.h"

enum { FIRST_RECENT_SLOTS = 1 << 12, MOST_RECENT_SLOTS = 1 << 18, MOST_KNOWN = 1 << 20 };

static void reset_recent(sc_locator *locator, size_t slots)
{
    sc_recent_address *fresh = sc_alloc_zeroed(slots, sizeof *fresh);
    free(locator->recent);
    locator->recent = fresh;
    locator->recent_mask = slots - 1;
    locator->recent_count = 0;
}

void sc_locator_init(sc_locator *locator, sc_session *session, sc_modules *modules)
{
    *locator = (sc_locator){.namer = {session, modules}};
    reset_recent(locator, FIRST_RECENT_SLOTS);
}

void sc_locator_deinit(sc_locator *locator)
{
    sc_namer_deinit(&locator->namer);
    free(locator->recent);
    SC_ARRAY_DEINIT(&locator->known);
    sc_index_deinit(&locator->known_index);
    SC_ARRAY_DEINIT(&locator->lists);
}

size_t sc_locator_begin(sc_locator *locator)
{
    if (locator->lists.count >= SC_LOCATION_LIST)
        sc_abandon("too many inlined frames; leave out --inline");
    SC_PUSH(&locator->lists, (sc_frame_id){0});
    return locator->lists.count - 1;
}

sc_location sc_locator_end(sc_locator *locator, size_t start)
{
    sc_frame_id *list = &locator->lists.items[start];
    list[0].index = (uint32_t)(locator->lists.count - start - 1);
    if (list[0].index > 1)
        return SC_LOCATION_LIST | (uint32_t)start;
    locator->lists.count = start;
    return list[1].index;
}

static sc_location resolve(sc_locator *locator, const sc_space *space, const sc_map_piece *piece,
                           uint64_t ip)
{
    sc_address address = {
        .mapping = piece ? piece->mapping : NULL,
        .ip = ip,
        .in_kernel = space->is_kernel,
        .keep_module = locator->namer.session->rules.keep_module,
    };
    sc_frame frame;
    const sc_binary *home = sc_modules_resolve(locator->namer.modules, &address, &frame);
    frame.ip = ip;
    frame.map_start = piece ? piece->start : 0;
    frame.map_end = piece ? piece->end : UINT64_MAX;
    if (piece)
        frame.map_file_offset =
            piece->mapping->file_offset + (piece->start - piece->mapping->start);
    size_t start = sc_locator_begin(locator);
    sc_namer_add(&locator->namer, frame, home, &locator->lists);
    return sc_locator_end(locator, start);
}

static sc_location recall(sc_locator *locator, const sc_space *space, const sc_map_piece *piece,
                          uint64_t ip)
{
    if (locator->known.count == MOST_KNOWN) {
        locator->known.count = locator->lists.count = 0;
        sc_index_deinit(&locator->known_index);
        reset_recent(locator, locator->recent_mask + 1);
    }
    // Generated code is named by its own process's map, even in a mapping that a fork shared.
    bool is_shared = piece && !piece->mapping->is_volatile;
    uint32_t owner = is_shared ? 0 : space->is_kernel ? UINT32_MAX : space->pid;
    uint64_t place = (uint64_t)(piece ? piece->number : 0) << 32 | owner;
    sc_index_probe probe =
        sc_index_start(&locator->known_index, sc_hash_u64(ip ^ sc_hash_u64(place)));
    for (uint32_t item; sc_index_next(&locator->known_index, &probe, &item);) {
        const sc_known_address *known = &locator->known.items[item];
        if (known->ip == ip && known->place == place)
            return known->location;
    }
    sc_location location = resolve(locator, space, piece, ip);
    sc_index_add(&locator->known_index, probe, (uint32_t)locator->known.count);
    SC_PUSH(&locator->known, (sc_known_address){ip, place, location});
    return location;
}

sc_location sc_locator_miss(sc_locator *locator, const sc_space *space, uint64_t ip)
{
    const sc_map_piece *piece = sc_maps_find(&space->maps, ip);
    sc_location location = recall(locator, space, piece, ip);
    // Starting afresh also clears out the entries of past epochs.
    size_t slots = locator->recent_mask + 1;
    if (locator->recent_count >= (slots < MOST_RECENT_SLOTS ? slots / 4 : slots / 2))
        reset_recent(locator, SC_MIN(slots * 4, (size_t)MOST_RECENT_SLOTS));
    size_t at = sc_locator_slot(space, ip) & locator->recent_mask;
    while (locator->recent[at].tag && locator->recent[at].ip != ip)
        at = (at + 1) & locator->recent_mask;
    locator->recent_count += !locator->recent[at].tag;
    bool lasts = piece && !piece->mapping->is_volatile;
    locator->recent[at] =
        (sc_recent_address){ip, lasts ? space->maps.epoch : space->maps.version, location};
    return location;
}
