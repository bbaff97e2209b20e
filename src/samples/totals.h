// What was counted while a stream was read, and what that should warn of.
#ifndef SC_SAMPLES_TOTALS_H
#define SC_SAMPLES_TOTALS_H

#include "samples/session.h"

// Complete once the stream has ended.
typedef struct {
    uint64_t recorded_samples; // Before any filter.
    uint64_t delivered_samples;
    uint64_t lost_records;  // By the kernel or the recorder, as far as the recording says.
    uint64_t first_time_ns; // Of the recorded samples, and of any waits that switch records timed.
    uint64_t last_time_ns;
    uint64_t origin_ns;   // What --time counts from: the first sample read. Others may precede it.
    double unnamed_share; // Of the weight whose sampled function has no name, in the worst event.
    bool has_trace;       // A hardware trace, which is skipped.
    bool damaged;         // Part of the input could not be read.
} sc_stream_totals;

// The error for an event whose weights add up to more than 64 bits hold.
SC_NEVER_NULL sc_error *sc_weight_overflow(void);

void sc_stream_totals_add(sc_stream_totals *sum, const sc_stream_totals *totals);
// Tells the log of lost records, unnamed frames and a mapping file that renamed nothing. Call it
// once, with the sum for all the streams that `subject` stands for.
void sc_stream_totals_advise(const sc_session *session, const char *subject,
                             const sc_stream_totals *sum);

#endif
