// Decides, from a recording's events and the off-CPU mode, what each event's samples are used for.
#ifndef SC_SAMPLES_REPLAY_WAIT_PLAN_H
#define SC_SAMPLES_REPLAY_WAIT_PLAN_H

#include "process/scheduling.h"
#include "samples/session.h"

typedef enum {
    SC_USE_PERIOD,     // It weighs its period.
    SC_USE_RUN_TIME,   // It weighs the time that its thread has run since the sample before.
    SC_USE_GAP,        // It weighs the time until its thread's next sample.
    SC_USE_WAIT_START, // It is the stack of the wait that begins.
    SC_USE_WHOLE_WAIT, // Its period is the length of a wait.
    SC_USE_WAKER,      // It tells who ends another thread's wait.
    SC_USE_NONE,       // Another event tells the same.
} sc_event_use;

// Which event is shown when the user names none: one of the highest rank that has samples.
typedef enum { SC_RANK_LAST = -1, SC_RANK_USUAL, SC_RANK_FIRST } sc_event_rank;

typedef struct {
    sc_event_use use;
    uint32_t shown_under; // The event that its waits are delivered under.
    bool is_wait;
    bool ticks;   // Its samples come each time that a thread has run for the plan's `tick_ns`.
    bool is_time; // What comes under it weighs nanoseconds.
    sc_event_rank rank;
    sc_scheduler_layout layout;
} sc_event_plan;

typedef struct {
    sc_off_cpu_mode mode; // SC_OFF_CPU_RECORDED if waits are not timed.
    sc_event_plan *events;
    bool has_modes;       // The recording has waits, so an off-CPU mode may be asked for.
    bool is_plain;        // Every sample is just what was recorded.
    bool hides_work;      // Even under an event that is shown for its waits.
    bool weighs_gaps;     // Switch records play no part.
    bool follows_records; // Switch records begin waits too, and every wait gets an end.
    bool follows_fields;  // There are none, and the switch event names the thread that comes next.
    // If the switch event tells of only some returns to a CPU, the period of the clock whose
    // samples place the others. Otherwise 0.
    uint64_t tick_ns;
    uint32_t wait_event; // Under which the waits that have no sample are delivered.
    // With SC_OFF_CPU_GAPS, how many events get a copy of each wait: old
    // recordings can have several. Otherwise 1.
    uint32_t sharing_events;
} sc_wait_plan;

// `shown` has a place for each event, and is told whether samples can come under it.
SC_MUST_USE sc_error *sc_wait_plan_init(sc_wait_plan *plan, const sc_session *session,
                                        const sc_recording_info *info, bool *shown);
void sc_wait_plan_deinit(sc_wait_plan *plan);

#endif
