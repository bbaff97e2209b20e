#include "samples/frames/sampled_addresses.h"

enum { PREFETCH_DISTANCE = 12 };

void sc_sampled_addresses_deinit(sc_sampled_addresses *sampled)
{
    SC_ARRAY_DEINIT(&sampled->by_turn);
    SC_ARRAY_DEINIT(&sampled->locations);
    SC_ARRAY_DEINIT(&sampled->missed);
    SC_ARRAY_DEINIT(&sampled->missed_ips);
}

static inline bool has_address(const sc_batch *batch, const sc_turn *turn)
{
    return turn->body || !(batch->pending.items[turn->pending].sample.flags &
                           (SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT | SC_SAMPLE_STACKLESS));
}

static inline void read_address(const sc_recording_info *info, const sc_batch *batch,
                                const sc_turn *turn, sc_sampled_address *out)
{
    const sc_pending *pending = &batch->pending.items[turn->pending];
    sc_record record = sc_turn_record(turn);
    out->ip =
        turn->body ? sc_sample_ip(&info->attrs.items[pending->attr], record.body) : pending->ip;
    out->space =
        sc_space_of(pending, turn->body ? sc_record_mode(&record) : pending->mode, info->recorder);
}

// Each turn's record is fetched well ahead, and then the slot that its address leads to.
static void look_up(sc_sampled_addresses *sampled, const sc_address_cache *cache,
                    const sc_recording_info *info, const sc_batch *batch)
{
    const sc_turn *turns = batch->turns.items;
    size_t count = batch->turns.count;
    sc_sampled_address *addresses = sampled->by_turn.items;
    for (size_t i = 0; i < count + PREFETCH_DISTANCE; i++) {
        if (i + PREFETCH_DISTANCE < count && turns[i + PREFETCH_DISTANCE].body) {
            SC_PREFETCH(turns[i + PREFETCH_DISTANCE].body);
            SC_PREFETCH(turns[i + PREFETCH_DISTANCE].body +
                        SC_MIN(turns[i + PREFETCH_DISTANCE].size, 40));
        }
        if (i < count) {
            read_address(info, batch, &turns[i], &addresses[i]);
            sc_address_cache_prefetch(cache, &addresses[i].space.maps, addresses[i].ip);
        }
        if (i < PREFETCH_DISTANCE)
            continue;
        uint32_t turn = (uint32_t)(i - PREFETCH_DISTANCE);
        const sc_sampled_address *due = &addresses[turn];
        sc_location *location = &sampled->locations.items[turn];
        *location = SC_NO_LOCATION;
        if (!has_address(batch, &turns[turn]))
            continue;
        *location = sc_address_cache_peek(cache, &due->space.maps, due->ip);
        if (*location == SC_NO_LOCATION)
            SC_PUSH(&sampled->missed, (sc_missed_address){due->ip, due->space.maps.version, turn});
    }
}

static int compare_missed(const void *a, const void *b)
{
    const sc_missed_address *x = a;
    const sc_missed_address *y = b;
    return x->version != y->version ? SC_COMPARE(x->version, y->version) : SC_COMPARE(x->ip, y->ip);
}

// Names the missed addresses from `first` on that lie in one piece, and returns where they end.
static size_t name_run(sc_sampled_addresses *sampled, sc_address_cache *cache, size_t first)
{
    const sc_missed_address *missed = sampled->missed.items;
    const sc_space *space = &sampled->by_turn.items[missed[first].turn].space;
    sc_new_address address = {space, sc_maps_find(&space->maps, missed[first].ip)};
    sampled->missed_ips.count = 0;
    size_t end = first + 1;
    for (; address.piece && end < sampled->missed.count &&
           missed[end].version == missed[first].version && missed[end].ip < address.piece->end;
         end++)
        SC_PUSH(&sampled->missed_ips, missed[end].ip);
    address.upcoming = sampled->missed_ips;
    sc_recent_address entry = {0};
    for (size_t i = first; i < end; i++) {
        sc_sampled_address *own = &sampled->by_turn.items[missed[i].turn];
        address.space = &own->space;
        address.ip = own->ip;
        if (i == first || own->ip != entry.ip)
            entry = sc_address_cache_locate(cache, &address);
        own->entry = entry;
        sampled->locations.items[missed[i].turn] = entry.location;
    }
    return end;
}

const sc_location *sc_sampled_addresses_locate(sc_sampled_addresses *sampled,
                                               sc_address_cache *cache,
                                               const sc_recording_info *info, const sc_batch *batch)
{
    SC_EXTEND(&sampled->by_turn, batch->turns.count);
    SC_EXTEND(&sampled->locations, batch->turns.count);
    sampled->missed.count = 0;
    look_up(sampled, cache, info, batch);
    SC_SORT(&sampled->missed, compare_missed);
    for (size_t at = 0; at < sampled->missed.count;)
        at = name_run(sampled, cache, at);
    return sampled->locations.items;
}

void sc_sampled_addresses_remember(const sc_sampled_addresses *sampled, sc_address_cache *cache)
{
    for (size_t i = 0; i < sampled->missed.count; i++) {
        const sc_sampled_address *named = &sampled->by_turn.items[sampled->missed.items[i].turn];
        sc_address_cache_remember(cache, &named->space.maps, named->entry);
    }
}
