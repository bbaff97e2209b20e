// Looks up the sampled addresses of a whole batch together. They are the most varied ones, and one
// by one each would wait for memory several times. Those that are new are named in sorted order.
#ifndef SC_SAMPLES_FRAMES_SAMPLED_ADDRESSES_H
#define SC_SAMPLES_FRAMES_SAMPLED_ADDRESSES_H

#include "samples/frames/address_cache.h"

typedef struct {
    uint64_t ip;
    sc_space space;
    sc_recent_address entry; // Once it is named.
} sc_sampled_address;

typedef struct {
    uint64_t ip;
    uint32_t version; // Of its address space.
    uint32_t turn;
} sc_missed_address;

// Each worker has one. A zeroed one is empty.
typedef struct {
    SC_ARRAY(sc_sampled_address) by_turn;
    SC_ARRAY(sc_location) locations;
    SC_ARRAY(sc_missed_address) missed;
    sc_u64_list missed_ips;
} sc_sampled_addresses;

void sc_sampled_addresses_deinit(sc_sampled_addresses *sampled);

// A location for each turn of the batch, or SC_NO_LOCATION where it has no sampled address.
const sc_location *sc_sampled_addresses_locate(sc_sampled_addresses *sampled,
                                               sc_address_cache *cache,
                                               const sc_recording_info *info,
                                               const sc_batch *batch);
// Caches the new ones, once the rest of the batch has been looked up: what holds for a later sample
// need not for an earlier one.
void sc_sampled_addresses_remember(const sc_sampled_addresses *sampled, sc_address_cache *cache);

#endif
