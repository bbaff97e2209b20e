// Unpacks the sections of ELF files, and whole ones. False means that the input is damaged.
#ifndef SC_BINARY_ELF_COMPRESSION_H
#define SC_BINARY_ELF_COMPRESSION_H

#include "base/buffer.h"

// For input that says how large it was: all `size` bytes of `out` must get filled.
bool sc_unpack_zlib(sc_span packed, char *out, size_t size);
bool sc_unpack_zstd(sc_span packed, char *out, size_t size);

// Fills an empty buffer from a whole xz, zstd or gzip file, with at most about `limit` bytes.
bool sc_unpack_image(sc_span packed, size_t limit, sc_buffer *out);

#endif
