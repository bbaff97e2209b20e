// A run of samples on its way from the replay to a worker.
#ifndef SC_SAMPLES_BATCH_H
#define SC_SAMPLES_BATCH_H

#include "base/array.h"
#include "process/maps.h"
#include "recording/noted_record.h"
#include "recording/sample_fields.h"
#include "recording/source.h"
#include "samples/rules.h"
#include "samples/sample.h"

// A sample whose frames are yet to be worked out.
typedef struct {
    sc_sample sample;
    uint64_t ip;
    sc_span body;           // Its record's; in a named input, its sc_named_frames.
    sc_span deferred_chain; // User frames that the kernel sent later.
    sc_maps user_maps;
    sc_maps kernel_maps;
    uint32_t attr;         // Whose layout the record has.
    uint32_t pid;          // The real one, even where threads are aggregated.
    uint32_t arriving_tid; // Of a scheduler's tracepoint: the thread that runs next, or is woken.
    bool is_last_switch;   // Its own thread is dead.
    uint8_t mode;
    bool is_mapped; // The spans outlast the next read.
} sc_pending;

// Takes over what a sample says of itself in the head of its record.
static inline void sc_pending_set_head(sc_pending *pending, const sc_record *record,
                                       const sc_sample_fields *fields)
{
    pending->sample.time_ns = fields->time_ns;
    pending->sample.weight = fields->period;
    pending->sample.cpu = fields->cpu;
    pending->sample.flags = sc_record_in_kernel(record) ? SC_SAMPLE_IN_KERNEL : 0;
    pending->sample.data_address = fields->data_address;
    pending->ip = fields->ip;
    pending->body = record->body;
    pending->mode = (uint8_t)sc_record_mode(record);
}

// A sample's turn in a batch. Most have the thread, the event and the maps of an earlier one, and
// the replay leaves it to the worker to read the rest from their record.
typedef struct {
    const char *body; // NULL for the pending sample itself.
    uint32_t pending;
    uint16_t size;
    uint16_t misc;
} sc_turn;

static inline sc_record sc_turn_record(const sc_turn *turn)
{
    return (sc_record){{turn->body, turn->size}, .misc = turn->misc};
}

typedef SC_ARRAY(sc_frame_id) sc_frame_list;

// A zeroed batch is empty.
typedef struct {
    // From the replay.
    SC_ARRAY(sc_turn) turns;
    SC_ARRAY(sc_pending) pending;
    SC_ARRAY(sc_maps) held_maps;
    uint32_t last_user_version;
    uint32_t last_kernel_version;
    size_t byte_count; // Of its records, as far as they are read.
    size_t full_bytes;
    sc_arena arena;
    sc_paging paging; // For the worker to do on the side.
    // From the worker.
    SC_ARRAY(sc_sample) samples;
    sc_frame_list frames;
    SC_ARRAY(sc_event_sum) sums; // By event.
    size_t waker_count;
    bool has_overflowed;
} sc_batch;

// Copies the sample's counters and unwind failure, and whatever of its record would not last.
void sc_batch_add(sc_batch *batch, const sc_pending *pending);

// Most of a large record is a saved stack, of which little is read.
static inline size_t sc_batch_bytes_read(size_t body_size)
{
    enum { MOST_BYTES_COUNTED = 2048 };
    return SC_MIN(body_size, MOST_BYTES_COUNTED + body_size / 8);
}

// Adds a plain sample that differs from a pending one only in its record.
static inline void sc_batch_add_like(sc_batch *batch, uint32_t pending,
                                     const sc_noted_record *record)
{
    SC_PUSH(&batch->turns, (sc_turn){record->body, pending, record->size, record->misc});
    batch->byte_count += sc_batch_bytes_read(record->size);
}

static inline bool sc_batch_is_full(const sc_batch *batch)
{
    enum { FULL_COUNT = 1024 };
    return batch->byte_count >= batch->full_bytes || batch->turns.count >= FULL_COUNT;
}

// These two belong to the thread that replays.
void sc_batch_start(sc_batch *batch, sc_map_store *store, const sc_rules *rules);
void sc_batch_deinit(sc_batch *batch);

#endif
