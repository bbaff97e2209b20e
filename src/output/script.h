// Every sample as text, in the form of `perf script` and report_sample.py.
#ifndef SC_OUTPUT_SCRIPT_H
#define SC_OUTPUT_SCRIPT_H

#include "base/writer.h"
#include "output/perf_fields.h"
#include "samples/stream.h"

typedef struct {
    bool shows_header;
    bool shows_trace_fields;
    const sc_perf_choice *perfs_form; // NULL for that of report_sample.py.
} sc_script_style;

// Reads the stream to its end. The session's detail must be SC_DETAIL_PROCESS.
SC_MUST_USE sc_error *sc_script_write(const sc_session *session, sc_stream *stream,
                                      sc_script_style style, sc_writer *writer);

#endif
