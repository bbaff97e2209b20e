// Where an export goes: a writer, through gzip if that is wanted.
#ifndef SC_OUTPUT_EXPORT_SINK_H
#define SC_OUTPUT_EXPORT_SINK_H

#include "base/writer.h"

typedef struct {
    sc_buffer buffer; // Append here, and call `sc_sink_drain` now and then.
    sc_writer *writer;
    struct z_stream_s *gzip;
} sc_sink;

void sc_sink_init(sc_sink *sink, sc_writer *writer, bool gzip);
// Passes the buffer on if it has grown large. False once a write has failed: the writer keeps why.
bool sc_sink_drain(sc_sink *sink);
// Passes on the rest and frees the sink.
void sc_sink_finish(sc_sink *sink);

#endif
