#include "symbols/shelf.h"

#include "base/memory.h"

struct sc_shelf_slot {
    sc_once once;
    const sc_shelf_kind *kind;
    void *item;
};

void sc_shelf_init(sc_shelf *shelf)
{
    *shelf = (sc_shelf){0};
    sc_lock_init(&shelf->lock);
}

const void *sc_shelf_get(sc_shelf *shelf, sc_shelf_key key, const void *context)
{
    sc_lock_acquire(&shelf->lock);
    uint32_t number = sc_keys_number(&shelf->keys, &key, sizeof key);
    if (number == shelf->slots.count)
        SC_PUSH(&shelf->slots, SC_NEW(sc_shelf_slot));
    sc_shelf_slot *slot = shelf->slots.items[number];
    sc_lock_release(&shelf->lock);
    if (sc_once_begin(&slot->once)) {
        slot->kind = key.kind;
        slot->item = sc_alloc_zeroed(1, key.kind->size);
        key.kind->fill(slot->item, context);
        sc_once_end(&slot->once);
    }
    return slot->item;
}

void sc_shelf_deinit(sc_shelf *shelf)
{
    for (size_t i = 0; i < shelf->slots.count; i++) {
        sc_shelf_slot *slot = shelf->slots.items[i];
        if (slot->item)
            slot->kind->deinit(slot->item);
        free(slot->item);
        free(slot);
    }
    SC_ARRAY_DEINIT(&shelf->slots);
    sc_keys_deinit(&shelf->keys);
    sc_lock_deinit(&shelf->lock);
}
