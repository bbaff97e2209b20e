#include "output/export/sink.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    PIECE_SIZE = 128 << 10,
    GZIP_WINDOW = MAX_WBITS + 16, // zlib's way to ask for a gzip header.
    MEMORY_LEVEL = 8,
};

void sc_sink_init(sc_sink *sink, sc_writer *writer, bool gzip)
{
    *sink = (sc_sink){.writer = writer};
    if (!gzip)
        return;
    sink->gzip = SC_NEW(z_stream);
    if (deflateInit2(sink->gzip, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        sc_out_of_memory();
}

static void compress_piece(sc_sink *sink, sc_span piece, int flush)
{
    z_stream *stream = sink->gzip;
    sc_buffer *out = &sink->writer->buffer;
    stream->next_in = (const Bytef *)piece.data;
    stream->avail_in = (uInt)piece.size;
    do {
        SC_RESERVE(out, PIECE_SIZE);
        stream->next_out = (Bytef *)out->items + out->count;
        stream->avail_out = PIECE_SIZE;
        deflate(stream, flush);
        out->count += PIECE_SIZE - stream->avail_out;
        sc_writer_drain(sink->writer);
    } while (!stream->avail_out);
}

static void pass_on(sc_sink *sink)
{
    sc_span bytes = sc_buffer_span(&sink->buffer);
    if (sink->gzip)
        for (; bytes.size; bytes = sc_span_skip(bytes, PIECE_SIZE))
            compress_piece(sink, sc_span_head(bytes, PIECE_SIZE), Z_NO_FLUSH);
    else
        sc_writer_write(sink->writer, bytes);
    sink->buffer.count = 0;
}

bool sc_sink_drain(sc_sink *sink)
{
    if (sink->buffer.count >= PIECE_SIZE)
        pass_on(sink);
    return !sink->writer->failure;
}

void sc_sink_finish(sc_sink *sink)
{
    pass_on(sink);
    if (sink->gzip) {
        compress_piece(sink, sc_span_of(""), Z_FINISH);
        deflateEnd(sink->gzip);
    }
    free(sink->gzip);
    sc_buffer_deinit(&sink->buffer);
}
