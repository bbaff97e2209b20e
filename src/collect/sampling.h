// The sampling options, which simpleperf and perf spell nearly alike.
#ifndef SC_COLLECT_SAMPLING_H
#define SC_COLLECT_SAMPLING_H

#include "base/words.h"
#include "collect/request.h"

// These give each wait its stack and its waker.
#define SC_WAIT_TRACEPOINTS "sched:sched_switch,sched:sched_waking"

// One -e.
typedef struct {
    sc_span names;  // With commas between them.
    uint64_t count; // Its own period, or 0.
} sc_typed_event;

// The rest take only what has passed this.
SC_MUST_USE sc_error *sc_sampling_check(const sc_sampling *sampling);

sc_typed_event sc_sampling_event(const sc_sampling *sampling, size_t index);
// Whether there are several -e, and one has a count of its own.
bool sc_sampling_mixes_rates(const sc_sampling *sampling);

// The recorder's own options, and the size of its buffer.
SC_MUST_USE sc_error *sc_sampling_add_options(sc_words *line, const sc_sampling *sampling);
// The events and their rates. Mixed rates come out as only simpleperf takes them.
void sc_sampling_add_events(sc_words *line, const sc_sampling *sampling,
                            const char *frequency_flag);
// `dwarf` is what to say for that method if no size was asked for.
void sc_sampling_add_call_graph(sc_words *line, const sc_sampling *sampling,
                                const char *const *dwarf);

#endif
