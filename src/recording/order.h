// Puts Linux perf's records in time order.
//
// perf copies each processor's buffer in turn and then writes FINISHED_ROUND. No later record can
// be older than the newest of the round before that one, so everything up to there may be
// delivered:
//
//     round 1    | round 2    | round 3
//     1 4  2 3   | 6 8  5 7   | 9  ...
//                             ^ here 1 to 4 are released
#ifndef SC_RECORDING_ORDER_H
#define SC_RECORDING_ORDER_H

#include "recording/attrs.h"
#include "recording/noted_record.h"
#include "recording/sample_fields.h"
#include "recording/side_band.h"

// 0 for a record that applies at once, as those do that perf makes up when it starts.
static inline uint64_t sc_ordering_time(const sc_catalog *catalog, const sc_record *record)
{
    if (record->type >= SC_RECORD_FIRST_OF_TOOLS)
        return 0;
    const sc_attr *attr = &catalog->info.attrs.items[sc_attrs_owner(catalog, record)];
    // Without times on the other records, samples would move away from their mappings.
    if (!(attr->flags & SC_ATTR_SAMPLE_ID_ALL))
        return 0;
    uint64_t time_ns = record->type == SC_RECORD_SAMPLE ? sc_sample_time(attr, record->body)
                                                        : sc_sample_id_decode(attr, record).time_ns;
    return time_ns == UINT64_MAX ? 0 : time_ns;
}

// A zeroed one is empty.
typedef struct {
    // Delivered, then released, then waiting. It owns a copy of each body that is not mapped.
    sc_noted_list queue;
    sc_noted_list scratch;
    size_t delivered;
    size_t released;
    size_t copied_bytes;
    uint64_t newest_ns;
    uint64_t previous_round_ns;
    uint64_t forced_ns;  // The time up to which lack of room has released records.
    uint64_t late_count; // Records older than that, which are therefore out of order.
    char *lent;          // The copy delivered last.
} sc_order;

void sc_order_deinit(sc_order *order);

void sc_order_add(sc_order *order, const sc_record *record, uint64_t time_ns);
// Adds at least one mapped record, in order of time. Only when all that is released has been taken.
void sc_order_add_run(sc_order *order, sc_noted_run run);
void sc_order_end_round(sc_order *order);
void sc_order_end(sc_order *order);

static inline bool sc_order_has_released(const sc_order *order)
{
    return order->delivered < order->released;
}

// The next released record. Of equal times, the first added comes first.
sc_record sc_order_take(sc_order *order);

#endif
