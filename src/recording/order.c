#include "recording/order.h"

// Past these, as in a file without rounds, the older half is released early.
enum { MOST_WAITING = 1 << 20, MOST_COPIED_BYTES = 192 << 20 };

enum { PREFETCH_DISTANCE = 8 };

void sc_order_deinit(sc_order *order)
{
    for (size_t i = order->delivered; i < order->queue.count; i++)
        if (!order->queue.items[i].is_mapped)
            free((void *)order->queue.items[i].body);
    free(order->lent);
    SC_ARRAY_DEINIT(&order->queue);
    SC_ARRAY_DEINIT(&order->scratch);
}

static void sort_waiting(sc_order *order)
{
    sc_noted_records_sort(order->queue.items, order->queue.count, &order->scratch);
}

static void drop_delivered(sc_order *order)
{
    sc_noted_list *queue = &order->queue;
    if (!order->delivered)
        return;
    queue->count -= order->delivered;
    memmove(queue->items, queue->items + order->delivered, queue->count * sizeof *queue->items);
    order->delivered = order->released = 0;
}

static void release_until(sc_order *order, uint64_t time_ns)
{
    drop_delivered(order);
    sort_waiting(order);
    order->released = sc_noted_records_until(order->queue.items, order->queue.count, time_ns);
}

static void release_if_full(sc_order *order)
{
    bool is_full = order->queue.count - order->delivered >= MOST_WAITING ||
                   order->copied_bytes > MOST_COPIED_BYTES;
    if (SC_UNLIKELY(is_full && !sc_order_has_released(order))) {
        drop_delivered(order);
        sort_waiting(order);
        order->released = (order->queue.count + 1) / 2;
        order->forced_ns = order->queue.items[order->released - 1].time_ns;
    }
}

void sc_order_add(sc_order *order, const sc_record *record, uint64_t time_ns)
{
    SC_RESERVE(&order->queue, 1);
    sc_noted_record *queued = &order->queue.items[order->queue.count];
    sc_noted_record_fill(queued, record, time_ns);
    if (!record->is_mapped) {
        queued->body = sc_span_copy(record->body);
        order->copied_bytes += queued->size;
    }
    order->queue.count++;
    order->newest_ns = SC_MAX(order->newest_ns, time_ns);
    order->late_count += time_ns < order->forced_ns;
    release_if_full(order);
}

void sc_order_add_run(sc_order *order, sc_noted_run run)
{
    drop_delivered(order);
    SC_RESERVE(&order->queue, run.count);
    memcpy(order->queue.items + order->queue.count, run.items, run.count * sizeof *run.items);
    order->queue.count += run.count;
    order->newest_ns = SC_MAX(order->newest_ns, run.items[run.count - 1].time_ns);
    if (order->forced_ns)
        order->late_count += sc_noted_records_until(run.items, run.count, order->forced_ns - 1);
    release_if_full(order);
}

void sc_order_end_round(sc_order *order)
{
    release_until(order, order->previous_round_ns);
    order->previous_round_ns = order->newest_ns;
}

void sc_order_end(sc_order *order)
{
    release_until(order, UINT64_MAX);
}

sc_record sc_order_take(sc_order *order)
{
    if (order->delivered + PREFETCH_DISTANCE < order->released) {
        const sc_noted_record *soon = &order->queue.items[order->delivered + PREFETCH_DISTANCE];
        SC_PREFETCH(soon->body);
        SC_PREFETCH(soon->body + SC_MIN(soon->size, 56));
    }
    const sc_noted_record *next = &order->queue.items[order->delivered++];
    if (!next->is_mapped) {
        free(order->lent);
        order->lent = (char *)next->body;
        order->copied_bytes -= next->size;
    }
    return sc_noted_record_open(next);
}
