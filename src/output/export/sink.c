// Each piece is deflated apart and ends on a byte, so the pieces join into one gzip member.
// Browsers read no more than one.
#include "output/export/sink.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/workers.h"

enum {
    PIECE_SIZE = 256 << 10,
    GATHERED_FOR_GZIP = 16 * PIECE_SIZE, // Not by the jobs, which must not change the bytes.
    MEMORY_LEVEL = 8,
};

typedef struct sc_sink_slot {
    size_t index;
    sc_buffer text;
    sc_buffer packed;
    uint32_t checksum;
    z_stream stream;
} sink_slot;

typedef struct {
    sc_sink *sink;
    size_t count;
    void (*format)(void *context, size_t index, sc_buffer *out);
    void *context;
    size_t started;
} pouring;

void sc_sink_init(sc_sink *sink, sc_writer *writer, bool gzip, unsigned jobs)
{
    static const char header[] = {0x1f, (char)0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 4, 3}; // RFC 1952.
    *sink = (sc_sink){.writer = writer, .jobs = jobs, .is_gzip = gzip};
    sink->slots = sc_alloc_zeroed(sc_pipeline_slots(jobs), sizeof *sink->slots);
    if (gzip)
        sc_buffer_add_bytes(&writer->buffer, header, sizeof header);
}

static void compress_text(sink_slot *slot)
{
    z_stream *stream = &slot->stream;
    if (stream->state)
        deflateReset(stream);
    else if (deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                          Z_DEFAULT_STRATEGY) != Z_OK)
        sc_out_of_memory();
    slot->packed.count = 0;
    for (sc_span rest = sc_buffer_span(&slot->text); rest.size;) {
        stream->next_in = (const Bytef *)rest.data;
        stream->avail_in = (uInt)SC_MIN(rest.size, PIECE_SIZE);
        rest = sc_span_skip(rest, PIECE_SIZE);
        do {
            SC_RESERVE(&slot->packed, PIECE_SIZE);
            stream->next_out = (Bytef *)slot->packed.items + slot->packed.count;
            stream->avail_out = PIECE_SIZE;
            deflate(stream, rest.size ? Z_NO_FLUSH : Z_SYNC_FLUSH);
            slot->packed.count += PIECE_SIZE - stream->avail_out;
        } while (!stream->avail_out);
    }
    slot->checksum = libdeflate_crc32(0, sc_buffer_span(&slot->text).data, slot->text.count);
}

static sc_error *start_piece(void *context, unsigned slot, bool *done)
{
    pouring *work = context;
    *done = work->started == work->count;
    work->sink->slots[slot].index = work->started++;
    return NULL;
}

static void make_piece(void *context, unsigned slot, unsigned thread SC_UNUSED)
{
    const pouring *work = context;
    sink_slot *own = &work->sink->slots[slot];
    sc_buffer text = own->text; // A copy, so that threads do not write to one cache line.
    text.count = 0;
    work->format(work->context, own->index, &text);
    own->text = text;
    if (work->sink->is_gzip)
        compress_text(own);
}

static sc_error *write_piece(void *context, unsigned slot)
{
    sc_sink *sink = ((pouring *)context)->sink;
    const sink_slot *own = &sink->slots[slot];
    if (sink->is_gzip)
        sink->checksum =
            (uint32_t)crc32_combine(sink->checksum, own->checksum, (z_off_t)own->text.count);
    sink->size += own->text.count;
    sc_writer_write(sink->writer, sc_buffer_span(sink->is_gzip ? &own->packed : &own->text));
    return sc_writer_check(sink->writer);
}

static void pour(pouring work)
{
    sc_pipeline steps = {start_piece, make_piece, write_piece, &work};
    // The writer keeps the failure.
    sc_error_destroy(sc_pipeline_run(&steps, (unsigned)SC_MIN(work.sink->jobs, work.count)));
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
        pour((pouring){sink, count, cut_piece, &sink->buffer});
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
    pour((pouring){sink, count, format, context});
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
    for (unsigned i = 0; i < sc_pipeline_slots(sink->jobs); i++) {
        deflateEnd(&sink->slots[i].stream); // It refuses one that was never used.
        sc_buffer_deinit(&sink->slots[i].text);
        sc_buffer_deinit(&sink->slots[i].packed);
    }
    free(sink->slots);
    sc_buffer_deinit(&sink->buffer);
}
