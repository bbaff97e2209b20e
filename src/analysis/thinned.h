// A profile of bounded size, for commands that pass the samples on and keep none.
#ifndef SC_ANALYSIS_THINNED_H
#define SC_ANALYSIS_THINNED_H

#include "analysis/profile.h"

// As `sc_stream_run`. Also sums the samples on a CPU into a profile whose totals are exact, but in
// which at most two thousand stacks of each event stand for all.
SC_MUST_USE sc_error *sc_thinned_run(const sc_session *session, sc_stream *stream,
                                     const sc_sample_consumer *consumer, sc_profile **out);

#endif
