#include "samples/replay/counters.h"

#include "recording/sample_fields.h"

void sc_counter_history_deinit(sc_counter_history *history)
{
    sc_keys_deinit(&history->counters);
    SC_ARRAY_DEINIT(&history->totals);
    SC_ARRAY_DEINIT(&history->latest);
}

void sc_counter_history_read(sc_counter_history *history, const sc_pending *pending)
{
    const sc_catalog *catalog = history->catalog;
    const sc_attr *attr = &catalog->info.attrs.items[pending->attr];
    history->latest.count = 0;
    sc_sample_fields fields;
    if (!(attr->sample_type & SC_FIELD_READ) ||
        !sc_sample_fields_decode(attr, pending->body, &fields))
        return;
    bool is_per_thread =
        catalog->info.recorder->records.counts_by_thread && (attr->flags & SC_ATTR_INHERIT);
    sc_counter counter;
    for (sc_cursor rest = sc_cursor_of(fields.counters);
         sc_sample_counter_next(attr, &rest, &counter.id, &counter.total);) {
        const uint32_t *event = sc_map_find(&catalog->attr_of_id, counter.id);
        if (!event)
            continue;
        uint64_t key[] = {counter.id, is_per_thread ? fields.tid : 0};
        uint32_t number = sc_keys_number(&history->counters, key, sizeof key);
        SC_EXTEND(&history->totals, number + 1);
        uint64_t previous = history->totals.items[number];
        history->totals.items[number] = counter.total;
        // A total that falls belongs to a counter that has started again.
        counter.increase = counter.total >= previous ? counter.total - previous : counter.total;
        counter.event = *event;
        SC_PUSH(&history->latest, counter);
    }
}

void sc_counter_history_attach(sc_counter_history *history, sc_pending *pending)
{
    sc_counter_history_read(history, pending);
    pending->sample.counters = history->latest.items;
    pending->sample.counter_count = (uint32_t)history->latest.count;
}
