#include "binary/elf/compression.h"

#include <libdeflate.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/unpack.h"

enum { STEP = 64 << 10 };

bool sc_unpack_zlib(sc_span packed, char *out, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        sc_out_of_memory();
    bool unpacked = libdeflate_zlib_decompress(inflater, packed.data, packed.size, out, size,
                                               NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return unpacked;
}

bool sc_unpack_zstd(sc_span packed, char *out, size_t size)
{
    size_t result = ZSTD_decompress(out, size, packed.data, packed.size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        sc_out_of_memory();
    return result == size;
}

static bool unpack_xz_file(sc_span packed, size_t limit, sc_buffer *out)
{
    lzma_stream stream = {.next_in = (const uint8_t *)packed.data, .avail_in = packed.size};
    lzma_ret status = lzma_stream_decoder(&stream, limit, 0);
    while (status == LZMA_OK && out->count < limit) {
        SC_RESERVE(out, STEP);
        stream.next_out = (uint8_t *)out->items + out->count;
        stream.avail_out = out->capacity - out->count;
        status = lzma_code(&stream, LZMA_FINISH);
        out->count = stream.total_out;
    }
    lzma_end(&stream);
    if (status == LZMA_MEM_ERROR)
        sc_out_of_memory();
    return status == LZMA_STREAM_END;
}

bool sc_unpack_image(sc_span packed, size_t limit, sc_buffer *out)
{
    if (!sc_is_packed(packed))
        return unpack_xz_file(packed, limit, out);
    sc_unpacker *unpacker = sc_unpacker_create(packed);
    sc_error *error = sc_unpacker_read(unpacker, limit, out);
    bool is_whole = !error && out->count < limit && !sc_unpacker_was_cut(unpacker);
    sc_error_destroy(error);
    sc_unpacker_destroy(unpacker);
    return is_whole;
}
