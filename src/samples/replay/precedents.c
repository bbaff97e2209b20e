#include "samples/replay/precedents.h"

size_t sc_precedents_follow(const sc_precedents *precedents, sc_selection *selection,
                            sc_noted_run records)
{
    size_t taken = 0;
    for (; taken < records.count && !sc_batch_is_full(selection->batch); taken++) {
        const sc_noted_record *record = &records.items[taken];
        if (!record->is_plain_sample)
            break;
        const sc_precedent *first =
            &precedents->slots[sc_precedent_slot(record->tid, record->attr)];
        if (first->era != precedents->era || first->tid != record->tid ||
            first->pid != record->pid || first->attr != record->attr ||
            !sc_selection_covers(selection, record->time_ns))
            break;
        sc_selection_count(selection, &selection->threads.items[first->thread], record->time_ns,
                           record->cpu);
        sc_batch_add_like(selection->batch, first->pending, record);
    }
    return taken;
}
