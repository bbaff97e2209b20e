#include "samples/replay/thread_clock.h"

#include "recording/named_reader.h"

// The kernel tells of a switch a little before it makes it, and a counter can overflow in between.
enum { LONGEST_SWITCH_NS = 100000 };
// Each CPU counts a thread's ticks for itself, so the sum can be this many behind. A greater error
// comes of lost samples, and is forgotten.
enum { MOST_UNPLACED_TICKS = 8 };

static void drop_held(sc_thread_clocks *clocks, sc_thread_clock *clock)
{
    sc_held_destroy(clocks->store, clock->open);
    sc_held_destroy(clocks->store, clock->waker);
    clock->open = clock->waker = NULL;
}

void sc_thread_clocks_deinit(sc_thread_clocks *clocks)
{
    for (size_t i = 0; i < clocks->clocks.count; i++)
        drop_held(clocks, &clocks->clocks.items[i]);
    SC_ARRAY_DEINIT(&clocks->clocks);
    SC_ARRAY_DEINIT(&clocks->losses_ns);
    sc_map_deinit(&clocks->number_of_clock);
}

sc_thread_clock *sc_thread_clock_of(sc_thread_clocks *clocks, uint32_t thread, uint32_t event)
{
    uint32_t number = clocks->plan->sharing_events > 1
                          ? sc_map_number(&clocks->number_of_clock, sc_map_key(thread, event))
                          : thread;
    SC_EXTEND(&clocks->clocks, number + 1);
    clocks->clocks.items[number].thread = thread;
    return &clocks->clocks.items[number];
}

sc_pending sc_stackless_wait(sc_sample sample, uint32_t event)
{
    static const char name[] = "[no stack]";
    static const sc_named_frame frame = {
        .path = {name, sizeof name - 1},
        .name = {name, sizeof name - 1},
        .raw_name = {name, sizeof name - 1},
    };
    return (sc_pending){
        .sample = {.time_ns = sample.time_ns,
                   .thread = sample.thread,
                   .process_name = sample.process_name,
                   .event = event,
                   .cpu = sample.cpu,
                   .flags = SC_SAMPLE_OFF_CPU | SC_SAMPLE_STACKLESS |
                            (sample.flags & SC_SAMPLE_PREEMPTED)},
        .body = {(const char *)&frame, sizeof frame},
        .is_mapped = true,
    };
}

static uint64_t first_loss_after(const sc_thread_clocks *clocks, uint64_t time_ns)
{
    size_t low = 0;
    size_t high = clocks->losses_ns.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (clocks->losses_ns.items[middle] > time_ns)
            high = middle;
        else
            low = middle + 1;
    }
    return low < clocks->losses_ns.count ? clocks->losses_ns.items[low] : UINT64_MAX;
}

// Among lost records may be the end of this wait and the start of another. So if the thread is next
// seen coming back, it has waited since the loss, but where is not known.
static void deliver_open(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t end_ns,
                         bool comes_back)
{
    sc_pending *open = sc_held_resume(clocks->store, clock->open);
    sc_pending *waker = clock->waker ? sc_held_resume(clocks->store, clock->waker) : NULL;
    sc_sample start = open->sample;
    uint64_t cut_ns = SC_MIN(end_ns, first_loss_after(clocks, start.time_ns));
    open->sample.weight = cut_ns > start.time_ns ? cut_ns - start.time_ns : 1;
    if (cut_ns > start.time_ns || !clocks->plan->follows_records)
        clocks->deliver(clocks->context, clock->thread, open, cut_ns == end_ns ? waker : NULL);
    if (cut_ns < end_ns && comes_back) {
        start.flags = 0;
        start.time_ns = cut_ns;
        sc_pending rest = sc_stackless_wait(start, start.event);
        rest.sample.weight = end_ns - cut_ns;
        clocks->deliver(clocks->context, clock->thread, &rest, waker);
    }
    drop_held(clocks, clock);
}

static void advance(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns,
                    bool comes_back)
{
    if (clock->open)
        deliver_open(clocks, clock, time_ns, comes_back);
    if (!clock->is_off_cpu && !comes_back && clock->since_ns && time_ns > clock->since_ns &&
        first_loss_after(clocks, clock->since_ns) > time_ns)
        clock->run_ns += time_ns - clock->since_ns;
    clock->since_ns = time_ns;
    clock->woken_ns = 0;
    clock->is_off_cpu = clock->has_switched_out = false;
}

// It has run for less than a tick, and not before it was woken. The clock keeps its place while the
// thread waits, so what is missing from a tick's worth is how long it has been back. Runs too short
// to be sampled are made up for by the next tick, which keeps the sums right.
static uint64_t infer_return(const sc_thread_clock *clock, uint64_t tick_ns, uint64_t seen_ns)
{
    uint64_t run_ns = clock->unplaced_ns > 0 ? SC_MIN((uint64_t)clock->unplaced_ns, tick_ns) : 0;
    uint64_t earliest_ns = SC_MAX(clock->since_ns + 1, clock->woken_ns);
    return seen_ns > earliest_ns ? seen_ns - SC_MIN(run_ns, seen_ns - earliest_ns) : seen_ns;
}

void sc_thread_clock_notice(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns,
                            bool is_tick)
{
    uint64_t tick_ns = clocks->plan->tick_ns;
    int64_t most_ns = MOST_UNPLACED_TICKS * (int64_t)tick_ns;
    if (!clock->since_ns)
        clock->unplaced_ns = 0;
    else if (is_tick)
        clock->unplaced_ns = SC_MIN(clock->unplaced_ns + (int64_t)tick_ns, most_ns);
    if (clock->is_off_cpu) {
        clocks->has_inferred |= clock->open != NULL;
        advance(clocks, clock, infer_return(clock, tick_ns, time_ns), false);
    }
    if (clock->since_ns && time_ns > clock->since_ns)
        clock->unplaced_ns -=
            (int64_t)SC_MIN(time_ns - clock->since_ns, (uint64_t)(clock->unplaced_ns + most_ns));
    advance(clocks, clock, time_ns, false);
}

uint64_t sc_thread_clock_tick(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns)
{
    bool is_switching = clocks->plan->follows_records && clock->is_off_cpu &&
                        !clock->has_switched_out && time_ns - clock->since_ns < LONGEST_SWITCH_NS;
    if (!is_switching)
        advance(clocks, clock, time_ns, false);
    uint64_t run_ns = clock->run_ns;
    clock->run_ns = 0;
    return run_ns;
}

void sc_thread_clock_leave(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns)
{
    advance(clocks, clock, time_ns, false);
    clock->is_off_cpu = true;
}

void sc_thread_clock_hold(sc_thread_clocks *clocks, sc_thread_clock *clock,
                          const sc_pending *pending)
{
    if (!clock->has_exited)
        clock->open = sc_held_create(clocks->store, pending);
}

bool sc_thread_clock_switch_out(sc_thread_clocks *clocks, sc_thread_clock *clock,
                                const sc_sample *record)
{
    bool is_new = clocks->plan->follows_records &&
                  (!clock->is_off_cpu || clock->has_switched_out ||
                   first_loss_after(clocks, clock->since_ns) < record->time_ns);
    if (is_new)
        sc_thread_clock_leave(clocks, clock, record->time_ns);
    else if (clock->open && clock->is_off_cpu && !clock->has_switched_out)
        clock->open->pending.sample.flags |= record->flags & SC_SAMPLE_PREEMPTED;
    clock->has_switched_out = true;
    return is_new;
}

void sc_thread_clock_switch_in(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns)
{
    if (!clocks->plan->weighs_gaps)
        advance(clocks, clock, time_ns, true);
}

void sc_thread_clock_wake(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns,
                          const sc_pending *waker)
{
    if (clock->is_off_cpu && !clock->woken_ns)
        clock->woken_ns = time_ns;
    // One wake-up can be told twice, and first from the waker's own context.
    if (waker && clock->open && clock->is_off_cpu && !clock->waker &&
        !(clock->open->pending.sample.flags & SC_SAMPLE_PREEMPTED))
        clock->waker = sc_held_create(clocks->store, waker);
}

void sc_thread_clock_exit(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns)
{
    if (clocks->plan->tick_ns)
        sc_thread_clock_notice(clocks, clock, time_ns, false);
    advance(clocks, clock, time_ns, false);
    clock->since_ns = clock->run_ns = 0;
    clock->has_exited = true;
}

void sc_thread_clocks_lose(sc_thread_clocks *clocks, uint64_t time_ns)
{
    sc_u64_list *losses = &clocks->losses_ns;
    if (clocks->plan->follows_records &&
        (!losses->count || time_ns > losses->items[losses->count - 1]))
        SC_PUSH(losses, time_ns);
}

void sc_thread_clocks_stop(sc_thread_clocks *clocks, uint64_t time_ns)
{
    for (size_t i = 0; clocks->plan->follows_records && i < clocks->clocks.count; i++)
        advance(clocks, &clocks->clocks.items[i], time_ns, false);
}
