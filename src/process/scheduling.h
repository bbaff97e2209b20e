// What events and their samples say about the scheduler's doings.
#ifndef SC_PROCESS_SCHEDULING_H
#define SC_PROCESS_SCHEDULING_H

#include "base/span.h"
#include "recording/format.h"
#include "recording/info.h"

typedef enum {
    SC_ROLE_WORK,          // Sampled while a thread runs.
    SC_ROLE_SWITCH,        // Sampled as it leaves the CPU.
    SC_ROLE_WAKE,          // Sampled as it makes another runnable.
    SC_ROLE_MEASURED_WAIT, // A sample is a whole wait, or a sum of them.
} sc_event_role;

sc_event_role sc_event_role_of(const sc_attr *attr);

// Whether this switch event samples each switch from a recorded thread, and says who runs next.
bool sc_event_names_each_successor(const sc_attr *attr);
// Whether the fields of this switch event tell of every time that a thread returns to a CPU.
bool sc_event_sees_every_switch(const sc_recording_info *info, const sc_attr *attr);

// Where a scheduler's tracepoint keeps what is needed of it. NULL for what it lacks.
typedef struct {
    const sc_trace_field *flags;
    const sc_trace_field *leaving;
    const sc_trace_field *state;
    const sc_trace_field *arriving; // The thread that gets the CPU, or is woken.
} sc_scheduler_layout;

sc_scheduler_layout sc_scheduler_layout_of(const sc_attr *attr);

// The tids are the kernel's own, which differ from those in a container. 0 if not recorded.
typedef struct {
    uint32_t leaving_tid;
    uint32_t arriving_tid;
    bool stays_runnable;
    bool is_dead;
    bool in_interrupt;
} sc_scheduler_fields;

sc_scheduler_fields sc_scheduler_fields_decode(const sc_scheduler_layout *layout, sc_span raw);

#endif
