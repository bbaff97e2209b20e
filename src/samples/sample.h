// A sample after replay, filters and chain rules.
#ifndef SC_SAMPLES_SAMPLE_H
#define SC_SAMPLES_SAMPLE_H

#include "symbols/frame.h"

// A thread under one name. Interned in the session: equal threads have equal pointers.
typedef struct {
    uint32_t pid;
    uint32_t tid;
    const sc_name *name;
} sc_thread;

typedef struct {
    uint64_t id;
    uint64_t total;    // As recorded.
    uint64_t increase; // Since the previous delivered sample with this id.
    uint32_t event;
} sc_counter;

// Why simpleperf could not unwind a sample on the device.
typedef struct {
    uint64_t error_code;
    uint64_t error_address;
    uint64_t stack_end;
} sc_unwind_failure;

enum {
    SC_SAMPLE_OFF_CPU = 1 << 0,
    SC_SAMPLE_IN_KERNEL = 1 << 1,       // Of the sampled address, even if its frame was removed.
    SC_SAMPLE_UNMAPPED_CALLER = 1 << 2, // A caller has no mapping, whether or not that cut it.
    SC_SAMPLE_REACHED_ENTRY = 1 << 3,   // `cut_at_entry` found the thread's entry point.
    SC_SAMPLE_CUT_SHORT = 1 << 4,       // Unwinding, here or on the device, gave up early.
    SC_SAMPLE_SWITCH_IN = 1 << 5,       // These two are context switches, not samples.
    SC_SAMPLE_SWITCH_OUT = 1 << 6,
    SC_SAMPLE_PREEMPTED = 1 << 7, // A wait that began with its thread still runnable.
    SC_SAMPLE_STACKLESS = 1 << 8, // A wait known only from switch records: its frame is made up.
    SC_SAMPLE_UNTIMED = 1 << 9,   // A sum of waits, which is put at the start of the recording.
    SC_SAMPLE_WAKER = 1 << 10,    // No sample: what ended the wait before it, with that one's time.
    SC_SAMPLE_IN_INTERRUPT = 1 << 11, // A waker whose thread only happened to be running.
    SC_SAMPLE_GLUE_HIDDEN = 1 << 14,  // The `hide_glue` rule took frames out,
    SC_SAMPLE_IN_GLUE = 1 << 15,      // and the sampled one was among them.
};

// The pointers last as long as the batch, except `thread` and `process_name`: the session's.
typedef struct {
    uint64_t time_ns;
    uint64_t weight; // The period, or a duration where the off-CPU mode says so.
    const sc_thread *thread;
    const sc_name *process_name;
    const sc_frame_id *frames; // The sampled function first, then its callers.
    uint32_t depth;            // At least 1.
    uint32_t event;            // An index into the recording's attrs.
    uint32_t cpu;
    uint32_t flags;
    uint64_t data_address;
    sc_span raw; // A tracepoint's fields.
    const sc_counter *counters;
    uint32_t counter_count;
    const sc_unwind_failure *unwind_failure; // May be NULL.
} sc_sample;

// What some samples of one event add up to. Switches and wakers are no samples.
typedef struct {
    uint64_t samples;
    uint64_t weight;
    uint64_t unnamed_weight; // Of those whose first frame has no name.
} sc_event_sum;

#endif
