// A run of samples on its way from the replay to a worker.
#ifndef SC_SAMPLES_BATCH_H
#define SC_SAMPLES_BATCH_H

#include "base/array.h"
#include "process/maps.h"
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

typedef SC_ARRAY(sc_frame_id) sc_frame_list;

// A zeroed batch is empty.
typedef struct {
    // From the replay.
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
    sc_u32_list unnamed; // The samples whose first frame has no name.
} sc_batch;

// Copies the sample's counters and unwind failure, and whatever of its record would not last.
void sc_batch_add(sc_batch *batch, const sc_pending *pending);

static inline bool sc_batch_is_full(const sc_batch *batch)
{
    enum { FULL_COUNT = 1024 };
    return batch->byte_count >= batch->full_bytes || batch->pending.count >= FULL_COUNT;
}

// These two belong to the thread that replays.
void sc_batch_start(sc_batch *batch, sc_map_store *store, const sc_rules *rules);
void sc_batch_deinit(sc_batch *batch);

#endif
