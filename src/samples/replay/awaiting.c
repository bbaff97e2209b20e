#include "samples/replay/awaiting.h"

#include "recording/sample_fields.h"

void sc_awaiting_deinit(sc_awaiting *awaiting)
{
    for (size_t i = 0; i < awaiting->lists.count; i++) {
        sc_held_list *list = &awaiting->lists.items[i];
        for (size_t j = 0; j < list->count; j++)
            sc_held_destroy(awaiting->store, list->items[j]);
        SC_ARRAY_DEINIT(list);
    }
    SC_ARRAY_DEINIT(&awaiting->lists);
}

void sc_awaiting_add(sc_awaiting *awaiting, const sc_task *task, sc_pending pending)
{
    SC_EXTEND(&awaiting->lists, task->number + 1);
    pending.user_maps = pending.kernel_maps = (sc_maps){0};
    SC_PUSH(&awaiting->lists.items[task->number], sc_held_create(awaiting->store, &pending));
}

static bool has_cookie(const sc_awaiting *awaiting, const sc_pending *pending, uint64_t cookie)
{
    sc_sample_fields fields;
    return sc_sample_fields_decode(&awaiting->info->attrs.items[pending->attr], pending->body,
                                   &fields) &&
           fields.chain.size && sc_load_u64(fields.chain.data + fields.chain.size - 8) == cookie;
}

void sc_awaiting_release(sc_awaiting *awaiting, const sc_task *task, uint64_t cookie, sc_span chain)
{
    if (!sc_awaiting_has_any(awaiting, task) || !task->process)
        return;
    sc_held_list *list = &awaiting->lists.items[task->number];
    for (size_t i = 0; i < list->count; i++) {
        sc_pending pending = list->items[i]->pending;
        pending.is_mapped = false;
        if (has_cookie(awaiting, &pending, cookie))
            pending.deferred_chain = chain;
        awaiting->release(awaiting->context, task, &pending);
        sc_held_destroy(awaiting->store, list->items[i]);
    }
    list->count = 0;
}
