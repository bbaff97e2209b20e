// The files that scorch writes for other tools. A failed write is left with the sink's writer.
#ifndef SC_OUTPUT_EXPORT_FORMATS_H
#define SC_OUTPUT_EXPORT_FORMATS_H

#include "analysis/profile.h"
#include "output/export/sink.h"

// profile.proto. The frames need addresses, and the sink gzip. With `plain_types`, the sample types
// have no colons.
SC_MUST_USE sc_error *sc_export_pprof(const sc_profile *profile, bool plain_types, sc_sink *sink);

// The Gecko format. The profile needs a timeline. For `longest_gap`, see output/export/gaps.h.
void sc_export_firefox(const sc_profile *profile, unsigned longest_gap, sc_sink *sink);

// Has every sample in order of time if the profile has a timeline, and otherwise each stack once.
void sc_export_speedscope(const sc_profile *profile, sc_sink *sink);

// The profile must keep its inputs apart, and for `per_sample` needs a timeline.
void sc_export_json_lines(const sc_profile *profile, bool per_sample, sc_sink *sink);
void sc_export_csv(const sc_profile *profile, bool per_sample, sc_sink *sink);

// The rules that the stream's session needs.
sc_rules sc_rules_of_android_studio(void);
SC_MUST_USE sc_error *sc_export_android_studio(const sc_session *session, sc_stream *stream,
                                               unsigned longest_gap, sc_sink *sink);

#endif
