// The phrases of a summary, for every view that shows it.
#ifndef SC_OUTPUT_SUMMARY_WORDING_H
#define SC_OUTPUT_SUMMARY_WORDING_H

#include "analysis/summary/caveats.h"
#include "analysis/summary/runtime_cost.h"
#include "base/buffer.h"

// Each appends nothing if the recording does not say.
void sc_wording_add_target(sc_buffer *out, const sc_recording_info *info);
// The same, for a line that may lose its end.
void sc_wording_add_program_first(sc_buffer *out, const sc_recording_info *info);
void sc_wording_add_machine(sc_buffer *out, const sc_recording_info *info);

// A fixed word for programs, such as "lost_samples".
const char *sc_wording_of_kind(sc_caveat_kind kind);
// A whole sentence. output/summary/advice.h has the remedy.
void sc_wording_add_problem(sc_buffer *out, sc_caveat caveat);

// Each appends nothing if there is next to none.
void sc_wording_add_hidden(sc_buffer *out, const sc_runtime_cost *cost, uint64_t whole);
void sc_wording_add_runtime_work(sc_buffer *out, const sc_runtime_cost *cost, uint64_t whole);

// Tells the session's log, in one line, of the caveats that change what the numbers mean.
void sc_wording_warn(const sc_profile *profile);
// As `sc_stream_run`, and then the same for that stream.
SC_MUST_USE sc_error *sc_wording_run_and_warn(const sc_session *session, sc_stream *stream,
                                              const sc_sample_consumer *consumer);

#endif
