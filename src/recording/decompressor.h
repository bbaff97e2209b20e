// The one zstd stream that runs through a recording's compressed records. Zeroed is unused.
#ifndef SC_RECORDING_DECOMPRESSOR_H
#define SC_RECORDING_DECOMPRESSOR_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    struct ZSTD_DCtx_s *stream;
    sc_span input;
    bool may_hold_output;
    sc_buffer output;
    size_t consumed; // Of `output`.
    uint64_t total_in;
    uint64_t total_out;
} sc_decompressor;

void sc_decompressor_deinit(sc_decompressor *decompressor);

// The next piece of the stream. It must stay valid until a peek comes up short.
void sc_decompressor_feed(sc_decompressor *decompressor, sc_span input);
// The next `size` bytes, or fewer if more input is needed. They last until the next peek.
SC_MUST_USE sc_error *sc_decompressor_peek(sc_decompressor *decompressor, size_t size,
                                           sc_span *out);

static inline void sc_decompressor_consume(sc_decompressor *decompressor, size_t size)
{
    decompressor->consumed += size;
}

static inline bool sc_decompressor_has_rest(const sc_decompressor *decompressor)
{
    return decompressor->consumed < decompressor->output.count;
}

#endif
