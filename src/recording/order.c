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

static size_t end_of_run(const sc_record_queue *queue, size_t start)
{
    size_t end = SC_MIN(start + 1, queue->count);
    while (end < queue->count && queue->items[end - 1].time_ns <= queue->items[end].time_ns)
        end++;
    return end;
}

static void merge(const sc_queued_record *from, size_t start, size_t middle, size_t end,
                  sc_queued_record *to)
{
    size_t left = start;
    size_t right = middle;
    while (left < middle && right < end) {
        bool right_first = from[right].time_ns < from[left].time_ns;
        to[start++] = from[right_first ? right : left];
        right += right_first;
        left += !right_first;
    }
    size_t rest = left < middle ? left : right;
    memcpy(to + start, from + rest, (end - start) * sizeof *to);
}

// Each processor's records are sorted already, so merging runs takes only a few passes.
static void sort_waiting(sc_order *order)
{
    while (end_of_run(&order->queue, 0) < order->queue.count) {
        sc_record_queue from = order->queue;
        order->scratch.count = 0;
        SC_RESERVE(&order->scratch, from.count);
        for (size_t start = 0, end; start < from.count; start = end) {
            size_t middle = end_of_run(&from, start);
            end = end_of_run(&from, middle);
            merge(from.items, start, middle, end, order->scratch.items);
        }
        order->scratch.count = from.count;
        order->queue = order->scratch;
        order->scratch = from;
    }
}

static void drop_delivered(sc_order *order)
{
    sc_record_queue *queue = &order->queue;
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
    while (order->released < order->queue.count &&
           order->queue.items[order->released].time_ns <= time_ns)
        order->released++;
}

void sc_order_add(sc_order *order, const sc_record *record, uint64_t time_ns)
{
    sc_queued_record queued = {
        .time_ns = time_ns,
        .body = record->is_mapped ? record->body.data : sc_span_copy(record->body),
        .offset = record->offset,
        .size = (uint16_t)record->body.size,
        .misc = record->misc,
        .type = (uint8_t)record->type,
        .is_mapped = record->is_mapped,
    };
    SC_PUSH(&order->queue, queued);
    order->copied_bytes += queued.is_mapped ? 0 : queued.size;
    order->newest_ns = SC_MAX(order->newest_ns, time_ns);
    order->late_count += time_ns < order->forced_ns;
    bool is_full = order->queue.count - order->delivered >= MOST_WAITING ||
                   order->copied_bytes > MOST_COPIED_BYTES;
    if (SC_UNLIKELY(is_full && !sc_order_has_released(order))) {
        drop_delivered(order);
        sort_waiting(order);
        order->released = (order->queue.count + 1) / 2;
        order->forced_ns = order->queue.items[order->released - 1].time_ns;
    }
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
        const sc_queued_record *soon = &order->queue.items[order->delivered + PREFETCH_DISTANCE];
        SC_PREFETCH(soon->body);
        SC_PREFETCH(soon->body + SC_MIN(soon->size, 56));
    }
    const sc_queued_record *next = &order->queue.items[order->delivered++];
    if (!next->is_mapped) {
        free(order->lent);
        order->lent = (char *)next->body;
        order->copied_bytes -= next->size;
    }
    return (sc_record){
        .body = {next->body, next->size},
        .offset = next->offset,
        .type = next->type,
        .misc = next->misc,
        .is_mapped = next->is_mapped,
    };
}
