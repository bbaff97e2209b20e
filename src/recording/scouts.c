#include "recording/scouts.h"

#include "base/stage_meter.h"
#include "platform/threads.h"

enum { MOST_STRETCHES_AHEAD = 16 };

typedef struct {
    sc_scan scan;
    uint64_t stretch; // Which it holds, counted from 1; 0 at first.
} slot;

struct sc_scouts {
    const sc_catalog *catalog;
    sc_span data;
    uint64_t start;
    SC_ARRAY(slot) slots; // A ring.
    const sc_scan *in_hand;
    size_t next_run;
    sc_lock lock; // Guards those below, and each slot's `stretch`.
    sc_condition finished;
    uint64_t reading; // The stretch that is in hand.
    uint64_t begun;   // The last one that a thread has taken on.
    uint64_t last;
    unsigned busy_count;
};

static uint64_t stretch_at(const sc_scouts *scouts, uint64_t offset)
{
    return (offset - scouts->start) / SC_SCAN_SIZE + 1;
}

sc_scouts *sc_scouts_create(const sc_catalog *catalog, sc_span data, uint64_t offset, unsigned jobs)
{
    sc_scouts *scouts = SC_NEW(sc_scouts);
    *scouts = (sc_scouts){catalog, data, offset, .lock = SC_LOCK_INITIALIZER,
                          .finished = SC_CONDITION_INITIALIZER};
    scouts->last = stretch_at(scouts, data.size);
    SC_EXTEND(&scouts->slots, jobs > 1 ? SC_MIN(jobs, MOST_STRETCHES_AHEAD) + 1 : 1);
    return scouts;
}

void sc_scouts_destroy(sc_scouts *scouts)
{
    if (!scouts)
        return;
    for (size_t i = 0; i < scouts->slots.count; i++)
        sc_scan_deinit(&scouts->slots.items[i].scan);
    SC_ARRAY_DEINIT(&scouts->slots);
    sc_lock_deinit(&scouts->lock);
    free(scouts);
}

static slot *slot_of(const sc_scouts *scouts, uint64_t stretch)
{
    return &scouts->slots.items[stretch % scouts->slots.count];
}

// Called with the lock, which it lets go meanwhile. False if there was nothing to scan.
static bool scan_next(sc_scouts *scouts)
{
    uint64_t stretch = scouts->begun + 1;
    if (stretch > scouts->last || stretch >= scouts->reading + scouts->slots.count)
        return false;
    scouts->begun++;
    scouts->busy_count++;
    slot *home = slot_of(scouts, stretch);
    sc_scan scan = home->scan; // A copy, so that threads do not write to one cache line.
    sc_lock_release(&scouts->lock);
    uint64_t offset = scouts->start + (stretch - 1) * SC_SCAN_SIZE;
    sc_stage before = sc_stage_enter(SC_STAGE_SHARED);
    sc_scan_fill(&scan, scouts->catalog, scouts->data, offset);
    sc_stage_enter(before);
    sc_lock_acquire(&scouts->lock);
    *home = (slot){scan, stretch};
    scouts->busy_count--;
    sc_condition_wake_all(&scouts->finished);
    return true;
}

void sc_scouts_help(sc_scouts *scouts)
{
    sc_lock_acquire(&scouts->lock);
    scan_next(scouts);
    sc_lock_release(&scouts->lock);
}

// Called with the lock.
static void await_all(sc_scouts *scouts)
{
    while (scouts->busy_count)
        sc_condition_wait(&scouts->finished, &scouts->lock);
}

static void take_stretch(sc_scouts *scouts, uint64_t stretch)
{
    sc_lock_acquire(&scouts->lock);
    // After a long payload, a slot could be handed out while a skipped stretch is still filling it.
    if (stretch > scouts->reading + 1)
        await_all(scouts);
    scouts->reading = stretch;
    scouts->begun = SC_MAX(scouts->begun, stretch - 1);
    while (slot_of(scouts, stretch)->stretch != stretch)
        if (!scan_next(scouts))
            sc_condition_wait(&scouts->finished, &scouts->lock);
    sc_lock_release(&scouts->lock);
    scouts->in_hand = &slot_of(scouts, stretch)->scan;
    scouts->next_run = 0;
}

sc_noted_run sc_scouts_take(sc_scouts *scouts, uint64_t *offset)
{
    uint64_t stretch = stretch_at(scouts, *offset);
    if (stretch > scouts->last)
        return (sc_noted_run){0};
    if (stretch != scouts->reading)
        take_stretch(scouts, stretch);
    const sc_scan *scan = scouts->in_hand;
    for (; scouts->next_run < scan->runs.count; scouts->next_run++) {
        const sc_scanned_run *run = &scan->runs.items[scouts->next_run];
        if (run->start > *offset)
            break;
        if (run->start == *offset) {
            *offset = run->end;
            return (sc_noted_run){scan->records.items + run->first, run->count};
        }
    }
    return (sc_noted_run){0};
}

void sc_scouts_recall(sc_scouts *scouts)
{
    sc_lock_acquire(&scouts->lock);
    scouts->last = 0;
    await_all(scouts);
    sc_lock_release(&scouts->lock);
}
