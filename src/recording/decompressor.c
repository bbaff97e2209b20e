#include "recording/decompressor.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "base/unpack.h"

enum { STEP_SIZE = 256 << 10 };

void sc_decompressor_deinit(sc_decompressor *decompressor)
{
    ZSTD_freeDCtx(decompressor->stream);
    sc_buffer_deinit(&decompressor->output);
    *decompressor = (sc_decompressor){0};
}

void sc_decompressor_feed(sc_decompressor *decompressor, sc_span input)
{
    if (!decompressor->stream)
        decompressor->stream = ZSTD_createDCtx();
    if (!decompressor->stream)
        sc_out_of_memory();
    decompressor->input = input;
}

static sc_error *decompress_more(sc_decompressor *decompressor)
{
    sc_buffer *output = &decompressor->output;
    output->count -= decompressor->consumed;
    if (decompressor->consumed)
        memmove(output->items, output->items + decompressor->consumed, output->count);
    decompressor->consumed = 0;
    SC_RESERVE(output, STEP_SIZE);

    ZSTD_inBuffer from = {decompressor->input.data, decompressor->input.size, 0};
    ZSTD_outBuffer to = {output->items + output->count, STEP_SIZE, 0};
    size_t status = ZSTD_decompressStream(decompressor->stream, &to, &from);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        sc_out_of_memory();
    if (ZSTD_isError(status))
        return sc_error_create(SC_ERROR_CORRUPT, "zstd: %s", ZSTD_getErrorName(status));
    decompressor->input = sc_span_skip(decompressor->input, from.pos);
    decompressor->may_hold_output = to.pos == to.size;
    output->count += to.pos;

    decompressor->total_in += from.pos;
    decompressor->total_out += to.pos;
    return sc_check_expansion(decompressor->total_in, decompressor->total_out);
}

sc_error *sc_decompressor_peek(sc_decompressor *decompressor, size_t size, sc_span *out)
{
    while (decompressor->output.count - decompressor->consumed < size &&
           (decompressor->input.size || decompressor->may_hold_output))
        SC_TRY(decompress_more(decompressor));
    *out = sc_span_head(sc_span_skip(sc_buffer_span(&decompressor->output), decompressor->consumed),
                        size);
    return NULL;
}
