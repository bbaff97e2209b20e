// Follows each thread on and off the CPU, and holds a sample until its length is known.
// It belongs to the thread that replays.
#ifndef SC_SAMPLES_REPLAY_THREAD_CLOCK_H
#define SC_SAMPLES_REPLAY_THREAD_CLOCK_H

#include "base/map.h"
#include "samples/replay/held.h"
#include "samples/replay/wait_plan.h"

typedef struct {
    sc_held *open;  // The sample whose time is running, unless it was filtered out.
    sc_held *waker; // What made the thread runnable again.
    uint32_t thread;
    bool is_off_cpu;
    bool has_switched_out; // The present wait's switch record has come.
    bool has_exited;
    uint64_t since_ns; // Of the last switch or sample; 0 before the first.
    uint64_t run_ns;   // On the CPU before that, and not yet given to a sample.
    uint64_t woken_ns; // When the present wait's wake-up came, or 0.
    // The time on the CPU that the ticks stand for, less that which has been placed.
    int64_t unplaced_ns;
} sc_thread_clock;

// Fill in the first four fields, and zero the rest.
typedef struct {
    const sc_wait_plan *plan;
    sc_map_store *store;
    // Takes a sample that now weighs its length. `waker` may be NULL. Both may be changed.
    void (*deliver)(void *context, uint32_t thread, sc_pending *timed, sc_pending *waker);
    void *context;

    SC_ARRAY(sc_thread_clock) clocks;
    sc_map number_of_clock; // By thread and event, where events share the waits.
    sc_u64_list losses_ns;  // When records were lost, in order.
    bool has_inferred;      // The end of a wait that was wanted.
} sc_thread_clocks;

void sc_thread_clocks_deinit(sc_thread_clocks *clocks);

// Valid until the next call.
sc_thread_clock *sc_thread_clock_of(sc_thread_clocks *clocks, uint32_t thread, uint32_t event);

// Where the plan has a `tick_ns`, call this first for each sign that the thread is running. If it
// was last seen leaving, that ends its wait.
void sc_thread_clock_notice(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns,
                            bool is_tick);

// The thread was sampled at work. Returns how long it has run since the sample before, or 0 if
// that is not known.
uint64_t sc_thread_clock_tick(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns);
// It was sampled leaving the CPU.
void sc_thread_clock_leave(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns);
// Times a sample from its own time on. Call it after one of those two.
void sc_thread_clock_hold(sc_thread_clocks *clocks, sc_thread_clock *clock,
                          const sc_pending *pending);

// A switch record says that it left. True if that begins a wait, of which there was no sample.
bool sc_thread_clock_switch_out(sc_thread_clocks *clocks, sc_thread_clock *clock,
                                const sc_sample *record);
void sc_thread_clock_switch_in(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns);
// `waker` is NULL if it is not wanted.
void sc_thread_clock_wake(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns,
                          const sc_pending *waker);
// Its tid is not followed again until `has_exited` is cleared.
void sc_thread_clock_exit(sc_thread_clocks *clocks, sc_thread_clock *clock, uint64_t time_ns);

void sc_thread_clocks_lose(sc_thread_clocks *clocks, uint64_t time_ns);
// Cuts the waits that are still open, if the plan gives every wait an end.
void sc_thread_clocks_stop(sc_thread_clocks *clocks, uint64_t time_ns);

// A wait with the time and thread of `sample`, and a frame that says that it has no stack.
sc_pending sc_stackless_wait(sc_sample sample, uint32_t event);

#endif
