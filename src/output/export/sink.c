// Each piece is deflated apart and ends on a byte, so the pieces join into one gzip member.
// Browsers read no more than one.
#include "output/export/sink.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include "output/pieces.h"

enum {
    PIECE_SIZE = 256 << 10,
    GATHERED_FOR_GZIP = 16 * PIECE_SIZE, // Not by the jobs, which must not change the bytes.
    MEMORY_LEVEL = 8,
};

// One thread's means of compressing.
typedef struct sc_deflater {
    sc_buffer text;
    z_stream stream;
} deflater;

typedef struct {
    uint32_t checksum;
    size_t size;
} plain_piece;

typedef struct {
    sc_sink *sink;
    void (*format)(void *context, size_t index, sc_buffer *out);
    void *context;
    plain_piece *pieces; // For gzip's trailer.
} pouring;

void sc_sink_init(sc_sink *sink, sc_writer *writer, bool gzip, unsigned jobs)
{
    static const char header[] = {0x1f, (char)0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 4, 3}; // RFC 1952.
    *sink = (sc_sink){.writer = writer, .jobs = jobs, .is_gzip = gzip};
    sink->deflaters = sc_alloc_zeroed(jobs, sizeof *sink->deflaters);
    if (gzip)
        sc_buffer_add_bytes(&writer->buffer, header, sizeof header);
}

static void compress_text(z_stream *stream, sc_span rest, sc_buffer *out)
{
    if (stream->state)
        deflateReset(stream);
    else if (deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                          Z_DEFAULT_STRATEGY) != Z_OK)
        sc_out_of_memory();
    while (rest.size) {
        stream->next_in = (const Bytef *)rest.data;
        stream->avail_in = (uInt)SC_MIN(rest.size, PIECE_SIZE);
        rest = sc_span_skip(rest, PIECE_SIZE);
        do {
            SC_RESERVE(out, PIECE_SIZE);
            stream->next_out = (Bytef *)out->items + out->count;
            stream->avail_out = PIECE_SIZE;
            deflate(stream, rest.size ? Z_NO_FLUSH : Z_SYNC_FLUSH);
            out->count += PIECE_SIZE - stream->avail_out;
        } while (!stream->avail_out);
    }
}

static void make_piece(void *context, sc_piece *piece)
{
    const pouring *work = context;
    if (!work->sink->is_gzip) {
        work->format(work->context, piece->index, &piece->text);
        return;
    }
    deflater *own = &work->sink->deflaters[piece->thread];
    sc_buffer text = own->text; // A copy, so that threads do not write to one cache line.
    text.count = 0;
    work->format(work->context, piece->index, &text);
    own->text = text;
    sc_span plain = sc_buffer_span(&text);
    work->pieces[piece->index] =
        (plain_piece){libdeflate_crc32(0, plain.data, plain.size), plain.size};
    compress_text(&own->stream, plain, &piece->text);
}

static void pour(sc_sink *sink, size_t count,
                 void (*format)(void *context, size_t index, sc_buffer *out), void *context)
{
    pouring work = {sink, format, context, sc_alloc_zeroed(count, sizeof *work.pieces)};
    // The writer keeps the failure.
    sc_error_destroy(sc_write_pieces(sink->writer, sink->jobs, count, make_piece, &work));
    for (size_t i = 0; sink->is_gzip && i < count; i++) {
        plain_piece piece = work.pieces[i];
        sink->checksum =
            (uint32_t)crc32_combine(sink->checksum, piece.checksum, (z_off_t)piece.size);
        sink->size += piece.size;
    }
    free(work.pieces);
}

static void cut_piece(void *buffer, size_t index, sc_buffer *out)
{
    sc_span rest = sc_span_skip(sc_buffer_span(buffer), index * PIECE_SIZE);
    sc_buffer_add(out, sc_span_head(rest, PIECE_SIZE));
}

static void pass_on(sc_sink *sink)
{
    size_t count = (sink->buffer.count + PIECE_SIZE - 1) / PIECE_SIZE;
    if (sink->is_gzip)
        pour(sink, count, cut_piece, &sink->buffer);
    else
        sc_writer_write(sink->writer, sc_buffer_span(&sink->buffer));
    sink->buffer.count = 0;
}

bool sc_sink_drain(sc_sink *sink)
{
    if (sink->buffer.count >= (sink->is_gzip ? GATHERED_FOR_GZIP : PIECE_SIZE))
        pass_on(sink);
    return !sink->writer->failure;
}

void sc_sink_add_pieces(sc_sink *sink, size_t count,
                        void (*format)(void *context, size_t index, sc_buffer *out), void *context)
{
    pass_on(sink);
    pour(sink, count, format, context);
}

void sc_sink_finish(sc_sink *sink)
{
    pass_on(sink);
    if (sink->is_gzip) {
        static const char empty_last_block[] = {3, 0};
        uint32_t trailer[] = {sink->checksum, (uint32_t)sink->size};
        sc_buffer_add_bytes(&sink->writer->buffer, empty_last_block, sizeof empty_last_block);
        sc_buffer_add_bytes(&sink->writer->buffer, trailer, sizeof trailer);
    }
    for (unsigned i = 0; i < sink->jobs; i++) {
        deflateEnd(&sink->deflaters[i].stream); // It refuses one that was never used.
        sc_buffer_deinit(&sink->deflaters[i].text);
    }
    free(sink->deflaters);
    sc_buffer_deinit(&sink->buffer);
}
