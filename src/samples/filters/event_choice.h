// Matches the event names that a user gives against those of a recording.
#ifndef SC_SAMPLES_FILTERS_EVENT_CHOICE_H
#define SC_SAMPLES_FILTERS_EVENT_CHOICE_H

#include "base/buffer.h"
#include "base/log.h"
#include "recording/info.h"

// Appends "cycles:u" for "cpu_core/cycles/u" or "cpu_atom/cycles:u/", the same event on the two
// kinds of core of a hybrid processor. False for any other name.
bool sc_event_hybrid_name(const char *name, sc_buffer *out);

// Appends "cycles:u" for "cycles/freq=99/u", as perf calls an event with a rate of its own. Any
// other name is appended as it is.
void sc_event_add_name_without_rate(const char *name, sc_buffer *out);

// Clears `shown` for the events that none of `wanted` names, unless that list is empty. A name that
// no event has in full matches those that have it before their modifiers or terms, as "cpu-clock:u"
// and "cpu-clock/freq=99/" do.
void sc_event_choice_apply(const sc_text_list *wanted, const sc_recording_info *info,
                           const sc_log *log, bool *shown);

#endif
