#include "samples/locator.h"

enum {
    FIRST_RECENT_SLOTS = 1 << 13,
    GROWTH = 4,
    SHARED_RECENT_SLOTS = 1 << 17,
    MOST_RECENT_SLOTS = 1 << 19,
    MOST_KNOWN = 1 << 16,
    MOST_LISTED_FRAMES = 1 << 22
};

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
    *locator = (sc_locator){.namer = {session, modules}, .salt = sc_hash_salted(0, locator)};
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

static const sc_binary *look_up(const sc_locator *locator, const sc_space *space,
                                const sc_map_piece *piece, uint64_t ip, sc_frame *out)
{
    sc_address address = {
        .mapping = piece ? piece->mapping : NULL,
        .ip = ip,

        .in_kernel = space->is_kernel,
        .keep_module = locator->namer.session->rules.keep_module,
        .keep_jit_range = locator->namer.session->rules.keep_jit_range,
    };
    const sc_binary *home = sc_modules_resolve(locator->namer.modules, &address, out);
    out->ip = ip;
    out->map_start = piece ? piece->start : 0;
    out->map_end = piece ? piece->end : UINT64_MAX;
    if (piece)
        out->map_file_offset = piece->mapping->file_offset + (piece->start - piece->mapping->start);
    return home;
}

// Fills in the key's location if it is known; otherwise `probe` is ready for adding it.
static bool recall(sc_locator *locator, sc_known_address *key, sc_index_probe *probe)
{
    *probe = sc_index_start(&locator->known_index,
                            sc_hash_salted(key->address ^ sc_hash_u64(key->place), locator));
    for (uint32_t item; sc_index_next(&locator->known_index, probe, &item);) {
        const sc_known_address *known = &locator->known.items[item];
        if (known->address == key->address && known->place == key->place &&
            known->function == key->function) {
            key->location = known->location;
            return true;
        }
    }
    return false;
}

static sc_location locate(sc_locator *locator, const sc_space *space, const sc_map_piece *piece,
                          uint64_t ip)
{
    sc_known_address key = {ip, NULL, piece ? piece->number : space->is_kernel ? UINT32_MAX : 0};
    const sc_rules *rules = &locator->namer.session->rules;
    bool by_function =
        rules->detail == SC_DETAIL_FUNCTION && !rules->inline_frames && !rules->source_lines;
    sc_index_probe probe;
    if (!by_function && recall(locator, &key, &probe))
        return key.location;

    sc_frame frame;
    const sc_binary *home = look_up(locator, space, piece, ip, &frame);
    if (by_function && frame.raw_name)
        key = (sc_known_address){frame.symbol_vaddr, frame.raw_name, key.place};
    if (by_function && recall(locator, &key, &probe))
        return key.location;

    size_t start = sc_locator_begin(locator);
    sc_namer_add(&locator->namer, frame, home, &locator->lists);
    key.location = sc_locator_end(locator, start);
    sc_index_add(&locator->known_index, probe, (uint32_t)locator->known.count);
    SC_PUSH(&locator->known, key);
    return key.location;
}

static void remember(sc_locator *locator, const sc_maps *maps, sc_recent_address entry)
{
    size_t at = sc_locator_slot(locator, maps, entry.ip) & locator->recent_mask;
    while (locator->recent[at].tag && locator->recent[at].ip != entry.ip)
        at = (at + 1) & locator->recent_mask;
    locator->recent_count += !locator->recent[at].tag;
    locator->recent[at] = entry;
}

static bool is_current(const sc_recent_address *entry, const sc_maps *maps)
{
    return entry->tag == maps->epoch || entry->tag == maps->version;
}

// Only the entries of the address space at hand move over, which clears out those gone stale.
static void make_room(sc_locator *locator, const sc_maps *maps)
{
    sc_recent_address *old = locator->recent;
    size_t old_slots = locator->recent_mask + 1;
    size_t current = 0;
    for (size_t i = 0; i < old_slots; i++)
        current += is_current(&old[i], maps);
    // Up to a point the table grows regardless: the rest may be those of other processes.
    bool grows = old_slots < SHARED_RECENT_SLOTS || current > locator->recent_count / GROWTH;
    locator->recent = NULL;
    reset_recent(locator, SC_MIN(old_slots * (grows ? GROWTH : 1), (size_t)MOST_RECENT_SLOTS));
    for (size_t i = 0; i < old_slots && old_slots < MOST_RECENT_SLOTS; i++)
        if (is_current(&old[i], maps))
            remember(locator, maps, old[i]);
    free(old);
}

static void keep_within_budget(sc_locator *locator, const sc_maps *maps)
{
    size_t slots = locator->recent_mask + 1;
    bool forgets_lists = locator->lists.count >= MOST_LISTED_FRAMES;
    if (forgets_lists) {
        locator->lists.count = 0;
        reset_recent(locator, slots);
    }
    if (forgets_lists || locator->known.count == MOST_KNOWN) {
        locator->known.count = 0;
        sc_index_deinit(&locator->known_index);
    }
    // A sparse table seldom needs a second probe, whose branch cannot be predicted.
    if (locator->recent_count >= (slots < MOST_RECENT_SLOTS ? slots / 4 : slots / 8 * 5))
        make_room(locator, maps);
}

sc_location sc_locator_miss(sc_locator *locator, const sc_space *space, uint64_t ip)
{
    keep_within_budget(locator, &space->maps);
    const sc_map_piece *piece = sc_maps_find(&space->maps, ip);
    sc_location location = locate(locator, space, piece, ip);
    bool lasts = piece && !piece->mapping->is_volatile;
    remember(locator, &space->maps,
             (sc_recent_address){ip, lasts ? space->maps.epoch : space->maps.version, location});
    return location;
}
