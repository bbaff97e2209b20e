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

#include "base/array.h"
#include "recording/record.h"

typedef struct {
    uint64_t time_ns;
    const char *body;
    uint64_t offset;
    uint16_t size;
    uint16_t misc;
    uint8_t type;
    bool is_mapped; // Otherwise `body` is a copy that the queue owns.
} sc_queued_record;

typedef SC_ARRAY(sc_queued_record) sc_record_queue;

// A zeroed one is empty.
typedef struct {
    sc_record_queue queue; // Delivered, then released, then waiting.
    sc_record_queue scratch;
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
void sc_order_end_round(sc_order *order);
void sc_order_end(sc_order *order);

static inline bool sc_order_has_released(const sc_order *order)
{
    return order->delivered < order->released;
}

// The next released record. Of equal times, the first added comes first.
sc_record sc_order_take(sc_order *order);

#endif
