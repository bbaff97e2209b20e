#include "samples/replay/held.h"

static sc_span move_to(char **at, sc_span bytes)
{
    sc_span moved = {*at, bytes.size};
    if (bytes.size)
        memcpy(*at, bytes.data, bytes.size);
    *at += bytes.size;
    return moved;
}

sc_held *sc_held_create(const sc_map_store *store, const sc_pending *pending)
{
    size_t size = pending->is_mapped ? 0 : pending->body.size + pending->deferred_chain.size;
    sc_held *held = sc_alloc(1, sizeof *held + size);
    *held = (sc_held){.pending = *pending, .maps_clock = store->last_number};
    held->pending.user_maps = sc_maps_hold(&pending->user_maps);
    held->pending.kernel_maps = sc_maps_hold(&pending->kernel_maps);
    if (!pending->is_mapped) {
        char *at = held->bytes;
        held->pending.body = move_to(&at, pending->body);
        held->pending.deferred_chain = move_to(&at, pending->deferred_chain);
    }
    if (pending->sample.unwind_failure) {
        held->unwind_failure = *pending->sample.unwind_failure;
        held->pending.sample.unwind_failure = &held->unwind_failure;
    }
    return held;
}

void sc_held_destroy(sc_map_store *store, sc_held *held)
{
    if (!held)
        return;
    sc_maps_release(store, &held->pending.user_maps);
    sc_maps_release(store, &held->pending.kernel_maps);
    free(held);
}

sc_pending *sc_held_resume(const sc_map_store *store, sc_held *held)
{
    if (held->maps_clock != store->last_number) {
        held->pending.user_maps = sc_maps_outdated(held->pending.user_maps);
        held->pending.kernel_maps = sc_maps_outdated(held->pending.kernel_maps);
    }
    return &held->pending;
}
