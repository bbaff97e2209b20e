// Where an export goes: a writer, through gzip if that is wanted.
#ifndef SC_OUTPUT_EXPORT_SINK_H
#define SC_OUTPUT_EXPORT_SINK_H

#include "base/writer.h"

typedef struct {
    sc_buffer buffer; // Append here, and call `sc_sink_drain` now and then.
    sc_writer *writer;
    unsigned jobs;
    bool is_gzip;
    uint32_t checksum; // These two are of the plain bytes that gzip has taken.
    uint64_t size;
    struct sc_deflater *deflaters; // By thread.
} sc_sink;

void sc_sink_init(sc_sink *sink, sc_writer *writer, bool gzip, unsigned jobs);
// Passes the buffer on if it has grown large. False once a write has failed: the writer keeps why.
bool sc_sink_drain(sc_sink *sink);
// Adds what `format` appends for each index below `count`, in order. It is called on any thread.
// A piece is compressed by itself, so it should have some 100 KB.
void sc_sink_add_pieces(sc_sink *sink, size_t count,
                        void (*format)(void *context, size_t index, sc_buffer *out), void *context);
// Passes on the rest and frees the sink.
void sc_sink_finish(sc_sink *sink);

#endif
