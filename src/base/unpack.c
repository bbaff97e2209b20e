#include "base/unpack.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/cursor.h"

enum {
    STEP_SIZE = 256 << 10,
    // Real recordings shrink to between a third and a hundredth.
    FREE_BYTES = 512 << 20,
    MOST_EXPANSION = 1000,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
};

struct sc_unpacker {
    sc_span rest;
    size_t packed_size;
    uint64_t size;
    ZSTD_DCtx *zstd; // NULL for gzip.
    z_stream gzip;
    bool is_inside_stream; // Several may follow each other, as after `cat a.gz b.gz`.
};

static bool is_gzip(sc_span head)
{
    return sc_span_starts_with(head, "\x1f\x8b");
}

// pzstd starts with a skippable frame.
static bool is_zstd(sc_span head)
{
    uint32_t magic = head.size >= 4 ? sc_load_u32(head.data) : 0;
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool sc_is_packed(sc_span head)
{
    return is_gzip(head) || is_zstd(head);
}

sc_span sc_unpacked_name(sc_span path)
{
    sc_span name = path;
    sc_span extension;
    bool has_one = sc_span_split_last(path, '.', &name, &extension) &&
                   (sc_span_is(extension, "gz") || sc_span_is(extension, "zst"));
    return has_one ? name : path;
}

sc_error *sc_check_expansion(uint64_t packed_size, uint64_t size)
{
    if (size <= FREE_BYTES + packed_size * MOST_EXPANSION)
        return NULL;
    return sc_error_create(SC_ERROR_LIMIT,
                           "the data expands to over %d times its size, which is the limit; "
                           "unpack it first, or record again without -z",
                           MOST_EXPANSION);
}

sc_unpacker *sc_unpacker_create(sc_span packed)
{
    sc_unpacker *unpacker = SC_NEW(sc_unpacker);
    unpacker->rest = packed;
    unpacker->packed_size = packed.size;
    if (is_gzip(packed) ? inflateInit2(&unpacker->gzip, GZIP_WINDOW_BITS) != Z_OK
                        : !(unpacker->zstd = ZSTD_createDCtx()))
        sc_out_of_memory();
    return unpacker;
}

void sc_unpacker_destroy(sc_unpacker *unpacker)
{
    if (unpacker->zstd)
        ZSTD_freeDCtx(unpacker->zstd);
    else
        inflateEnd(&unpacker->gzip);
    free(unpacker);
}

static sc_error *damaged(const char *program, const char *cause)
{
    return sc_error_create(SC_ERROR_CORRUPT, "the %s data is damaged (%s); copy it again", program,
                           cause ? cause : "no cause given");
}

static sc_error *step_zstd(sc_unpacker *unpacker, size_t room, sc_buffer *out)
{
    ZSTD_inBuffer from = {unpacker->rest.data, unpacker->rest.size, 0};
    ZSTD_outBuffer to = {out->items + out->count, room, 0};
    size_t status = ZSTD_decompressStream(unpacker->zstd, &to, &from);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        sc_out_of_memory();
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
        return sc_error_create(SC_ERROR_LIMIT, "zstd needs over 128 MB for this, which is the "
                                               "limit; unpack it with `unzstd --long=31`");
    if (ZSTD_isError(status))
        return damaged("zstd", ZSTD_getErrorName(status));
    unpacker->rest = sc_span_skip(unpacker->rest, from.pos);
    unpacker->is_inside_stream = status != 0;
    out->count += to.pos;
    return NULL;
}

static sc_error *step_gzip(sc_unpacker *unpacker, size_t room, sc_buffer *out)
{
    z_stream *stream = &unpacker->gzip;
    size_t offered = SC_MIN(unpacker->rest.size, STEP_SIZE);
    stream->next_in = (const Bytef *)unpacker->rest.data;
    stream->avail_in = (uInt)offered;
    stream->next_out = (Bytef *)out->items + out->count;
    stream->avail_out = (uInt)room;
    int status = inflate(stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        sc_out_of_memory();
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return damaged("gzip", stream->msg);
    unpacker->rest = sc_span_skip(unpacker->rest, offered - stream->avail_in);
    unpacker->is_inside_stream = status != Z_STREAM_END;
    out->count += room - stream->avail_out;
    if (status == Z_STREAM_END)
        inflateReset(stream);
    return NULL;
}

sc_error *sc_unpacker_read(sc_unpacker *unpacker, size_t most, sc_buffer *out)
{
    while (most && (unpacker->rest.size || unpacker->is_inside_stream)) {
        size_t room = SC_MIN(most, STEP_SIZE);
        SC_RESERVE(out, room);
        size_t start = out->count;
        SC_TRY(unpacker->zstd ? step_zstd(unpacker, room, out) : step_gzip(unpacker, room, out));
        size_t added = out->count - start;
        if (!added && !unpacker->rest.size)
            break;
        most -= added;
        unpacker->size += added;
        SC_TRY(sc_check_expansion(unpacker->packed_size - unpacker->rest.size, unpacker->size));
    }
    return NULL;
}

bool sc_unpacker_was_cut(const sc_unpacker *unpacker)
{
    return unpacker->is_inside_stream;
}
