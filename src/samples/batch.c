#include "samples/batch.h"

static inline void hold(sc_batch *batch, const sc_maps *maps, uint32_t *last_version)
{
    if (maps->version != *last_version)
        SC_PUSH(&batch->held_maps, sc_maps_hold(maps));
    *last_version = maps->version;
}

void sc_batch_add(sc_batch *batch, const sc_pending *pending)
{
    SC_PUSH(&batch->turns, (sc_turn){.pending = (uint32_t)batch->pending.count});
    SC_PUSH(&batch->pending, *pending);
    sc_pending *added = &batch->pending.items[batch->pending.count - 1];
    sc_sample *sample = &added->sample;
    hold(batch, &added->user_maps, &batch->last_user_version);
    hold(batch, &added->kernel_maps, &batch->last_kernel_version);
    batch->byte_count += sc_batch_bytes_read(added->body.size);
    if (!added->is_mapped) {
        added->body = sc_arena_copy_span(&batch->arena, added->body);
        added->deferred_chain = sc_arena_copy_span(&batch->arena, added->deferred_chain);
    }
    if (sample->counter_count)
        sample->counters = sc_arena_copy(&batch->arena, sample->counters,
                                         sample->counter_count * sizeof *sample->counters);
    if (sample->unwind_failure)
        sample->unwind_failure =
            sc_arena_copy(&batch->arena, sample->unwind_failure, sizeof *sample->unwind_failure);
}

// Large enough that handing a batch over costs little, small enough to stay in a core's cache.
static size_t full_bytes_for(const sc_rules *rules)
{
    if (rules->chains.leaf_only && !rules->samples.branches)
        return 1 << 20; // Little of each record is read.
    // At the finest detail samples are printed, as twenty times their size in text.
    return rules->frames.detail >= SC_DETAIL_PROCESS ? 24 << 10 : 256 << 10;
}

void sc_batch_start(sc_batch *batch, sc_map_store *store, const sc_rules *rules)
{
    batch->full_bytes = full_bytes_for(rules);
    for (size_t i = 0; i < batch->held_maps.count; i++)
        sc_maps_release(store, &batch->held_maps.items[i]);
    batch->turns.count = batch->pending.count = batch->held_maps.count = batch->byte_count = 0;
    batch->samples.count = batch->frames.count = batch->sums.count = batch->waker_count = 0;
    batch->has_overflowed = false;
    batch->last_user_version = batch->last_kernel_version = 0;
    sc_arena_clear(&batch->arena);
}

void sc_batch_deinit(sc_batch *batch)
{
    SC_ARRAY_DEINIT(&batch->turns);
    SC_ARRAY_DEINIT(&batch->pending);
    SC_ARRAY_DEINIT(&batch->held_maps);
    SC_ARRAY_DEINIT(&batch->samples);
    SC_ARRAY_DEINIT(&batch->frames);
    SC_ARRAY_DEINIT(&batch->sums);
    sc_arena_deinit(&batch->arena);
}
