#include "recording/framer.h"

#include <inttypes.h>

#include "base/cursor.h"

enum {
    MOST_JOINED_BYTES = 256 << 20,
    // Each header gives the place of the next, so the processor cannot fetch ahead by itself.
    PREFETCH_DISTANCE = 4096,
    CACHE_LINE = 64,
    MOST_PREFETCHED_BYTES = 1024,
};

sc_framer sc_framer_of(sc_source *source, uint64_t offset, uint64_t end, bool has_bare_tracing_data)
{
    return (sc_framer){.source = source,
                       .offset = offset,
                       .end = end,
                       .has_bare_tracing_data = has_bare_tracing_data};
}

void sc_framer_deinit(sc_framer *framer)
{
    sc_decompressor_deinit(&framer->decompressor);
    sc_buffer_deinit(&framer->joined);
}

static sc_error *damaged(uint64_t offset, const char *fault)
{
    return sc_error_create(SC_ERROR_CORRUPT, "the record at offset %" PRIu64 " (0x%" PRIx64 ") %s",
                           offset, offset, fault);
}

static sc_error *cut_short(uint64_t offset)
{
    return sc_error_create(SC_ERROR_CORRUPT,
                           "the data ends inside the record at offset %" PRIu64 " (0x%" PRIx64 ")",
                           offset, offset);
}

// Fills in the type and `misc`, and returns the size: 0 for a header that cannot be one.
static uint32_t read_header(const char *header, sc_record *out)
{
    out->type = sc_load_u32(header);
    out->misc = sc_load_u16(header + 4);
    uint32_t size = sc_load_u16(header + 6);
    // A record that needs the high half of the size is stored in pieces.
    bool is_oversized = out->type >= SC_RECORD_FIRST_OF_SIMPLEPERF && out->misc;
    return out->type && size >= SC_RECORD_HEADER_SIZE && !is_oversized ? size : 0;
}

static inline sc_error *take(sc_framer *framer, uint64_t record_offset, uint64_t size, sc_span *out)
{
    if (SC_UNLIKELY(size > framer->end - framer->offset))
        return damaged(record_offset, "runs past the end of the data");
    SC_TRY(sc_source_view(framer->source, framer->offset, size, out));
    if (SC_UNLIKELY(out->size < size))
        return cut_short(record_offset);
    framer->offset += size;
    return NULL;
}

static sc_error *skip(sc_framer *framer, uint64_t record_offset, uint64_t size)
{
    if (size > framer->end - framer->offset)
        return damaged(record_offset, "runs past the end of the data");
    if (!size)
        return NULL;
    framer->offset += size - 1;
    sc_span last_byte;
    return take(framer, record_offset, 1, &last_byte);
}

static void prefetch_ahead(const sc_framer *framer, uint32_t size)
{
    sc_span ahead = sc_span_skip(framer->source->mapping, framer->offset + PREFETCH_DISTANCE);
    for (size_t at = 0; at < SC_MIN(SC_MIN(size, MOST_PREFETCHED_BYTES), ahead.size);
         at += CACHE_LINE)
        SC_PREFETCH(ahead.data + at);
}

// Two kinds of record are followed by a payload that their size does not count.
static sc_error *take_payload(sc_framer *framer, sc_record *record)
{
    sc_cursor body = sc_cursor_of(record->body);
    if (record->type == SC_RECORD_AUXTRACE) {
        record->body.size = 0;
        return skip(framer, record->offset, sc_cursor_u64(&body));
    }
    uint32_t size = sc_cursor_u32(&body);
    if (size > MOST_JOINED_BYTES)
        return damaged(record->offset, "announces an impossible amount of tracing data");
    return take(framer, record->offset, size, &record->body);
}

static inline sc_error *next_stored(sc_framer *framer, sc_record *out)
{
    *out = (sc_record){.offset = framer->offset, .is_mapped = framer->source->mapping.size > 0};
    if (SC_UNLIKELY(framer->offset == framer->end))
        return NULL;
    sc_span bytes;
    SC_TRY(sc_source_view(framer->source, framer->offset, SC_RECORD_HEADER_SIZE, &bytes));
    if (SC_UNLIKELY(bytes.size < SC_RECORD_HEADER_SIZE))
        return !bytes.size && framer->end == SC_UNTIL_THE_END ? NULL : cut_short(out->offset);
    uint32_t size = read_header(bytes.data, out);
    if (SC_UNLIKELY(!size))
        return damaged(out->offset, "has an impossible type or size");
    prefetch_ahead(framer, size);
    SC_TRY(take(framer, out->offset, size, &bytes));
    out->body = sc_span_skip(bytes, SC_RECORD_HEADER_SIZE);
    if (SC_UNLIKELY(out->type == SC_RECORD_AUXTRACE ||
                    (out->type == SC_RECORD_PERF_TRACING_DATA && framer->has_bare_tracing_data)))
        return take_payload(framer, out);
    return NULL;
}

// Leaves the type 0 if the compressed bytes read so far hold no further whole record.
static sc_error *next_decompressed(sc_framer *framer, sc_record *out)
{
    sc_record record = {.offset = framer->wrapper_offset};
    sc_span bytes;
    out->type = 0;
    SC_TRY(sc_decompressor_peek(&framer->decompressor, SC_RECORD_HEADER_SIZE, &bytes));
    if (bytes.size < SC_RECORD_HEADER_SIZE)
        return NULL;
    uint32_t size = read_header(bytes.data, &record);
    if (!size)
        return sc_error_create(SC_ERROR_CORRUPT, "holds a record of an impossible type or size");
    SC_TRY(sc_decompressor_peek(&framer->decompressor, size, &bytes));
    if (bytes.size < size)
        return NULL;
    sc_decompressor_consume(&framer->decompressor, size);
    record.body = sc_span_skip(bytes, SC_RECORD_HEADER_SIZE);
    *out = record;
    return NULL;
}

static sc_error *start_decompressing(sc_framer *framer, const sc_record *wrapper)
{
    sc_span payload = wrapper->body;
    if (wrapper->type == SC_RECORD_COMPRESSED2) {
        sc_cursor body = sc_cursor_of(wrapper->body);
        payload = sc_cursor_bytes(&body, sc_cursor_u64(&body));
        if (body.overran)
            return damaged(wrapper->offset, "is shorter than its compressed data");
    }
    framer->wrapper_offset = wrapper->offset;
    sc_decompressor_feed(&framer->decompressor, payload);
    return NULL;
}

static bool is_compressed(const sc_record *record)
{
    return record->type == SC_RECORD_COMPRESSED || record->type == SC_RECORD_COMPRESSED2;
}

// The part of a compressed record before a cut can hold thousands of whole records. Once they are
// delivered, the same record is met again and `fault` stands.
static sc_error *salvage_wrapper(sc_framer *framer, const sc_record *wrapper, sc_error *fault)
{
    if (!is_compressed(wrapper) || wrapper->offset == framer->wrapper_offset)
        return fault;
    sc_span bytes;
    sc_error *error = sc_source_view(framer->source, wrapper->offset, UINT16_MAX, &bytes);
    sc_record header;
    if (error || bytes.size < SC_RECORD_HEADER_SIZE ||
        bytes.size >= read_header(bytes.data, &header))
        return sc_error_first(fault, error);
    sc_error_destroy(fault);
    size_t size_field = wrapper->type == SC_RECORD_COMPRESSED2 ? sizeof(uint64_t) : 0;
    framer->wrapper_offset = wrapper->offset;
    sc_decompressor_feed(&framer->decompressor,
                         sc_span_skip(bytes, SC_RECORD_HEADER_SIZE + size_field));
    return NULL;
}

static inline sc_error *next_unwrapped(sc_framer *framer, sc_record *out)
{
    for (;;) {
        if (framer->decompressor.stream) {
            sc_error *error = next_decompressed(framer, out);
            if (error)
                return sc_error_wrap(error, "the compressed record at offset %" PRIu64,
                                     framer->wrapper_offset);
            if (out->type)
                return NULL;
        }
        sc_error *fault = next_stored(framer, out);
        if (SC_UNLIKELY(fault)) {
            SC_TRY(salvage_wrapper(framer, out, fault));
            continue;
        }
        if (SC_UNLIKELY(!out->type && sc_decompressor_has_rest(&framer->decompressor)))
            return damaged(framer->wrapper_offset, "ends its compressed data inside a record");
        if (SC_LIKELY(!is_compressed(out)))
            return NULL;
        SC_TRY(start_decompressing(framer, out));
    }
}

// `record` comes as the first piece and leaves as the whole.
static sc_error *join_pieces(sc_framer *framer, sc_record *record)
{
    uint64_t offset = record->offset;
    framer->joined.count = 0;
    while (record->type == SC_RECORD_SPLIT && framer->joined.count <= MOST_JOINED_BYTES) {
        sc_buffer_add(&framer->joined, record->body);
        SC_TRY(next_unwrapped(framer, record));
    }
    sc_cursor whole = sc_cursor_of(sc_buffer_span(&framer->joined));
    uint32_t type = sc_cursor_u32(&whole);
    uint32_t size = (uint32_t)sc_cursor_u16(&whole) << 16;
    size |= sc_cursor_u16(&whole);
    if (record->type != SC_RECORD_SPLIT_END || whole.overran || size != framer->joined.count ||
        type < SC_RECORD_FIRST_OF_TOOLS)
        return damaged(offset, "starts pieces that do not join into one record");
    *record = (sc_record){.body = sc_cursor_rest(&whole), .offset = offset, .type = type};
    return NULL;
}

sc_error *sc_framer_next(sc_framer *framer, sc_record *out)
{
    SC_TRY(next_unwrapped(framer, out));
    return SC_UNLIKELY(out->type == SC_RECORD_SPLIT) ? join_pieces(framer, out) : NULL;
}
