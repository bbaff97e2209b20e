// Files that are compressed as a whole, with gzip or zstd.
#ifndef SC_BASE_UNPACK_H
#define SC_BASE_UNPACK_H

#include "base/buffer.h"
#include "base/error.h"

bool sc_is_packed(sc_span head);
// The path without a final ".gz" or ".zst".
sc_span sc_unpacked_name(sc_span path);

// An error if so few bytes gave so many that they were only made to fill the memory or the disk.
SC_MUST_USE sc_error *sc_check_expansion(uint64_t packed_size, uint64_t size);

typedef struct sc_unpacker sc_unpacker;

// `packed` must pass `sc_is_packed`, and outlive the unpacker.
SC_NEVER_NULL sc_unpacker *sc_unpacker_create(sc_span packed);
void sc_unpacker_destroy(sc_unpacker *unpacker);

// Appends up to `most` bytes: fewer only at the end.
SC_MUST_USE sc_error *sc_unpacker_read(sc_unpacker *unpacker, size_t most, sc_buffer *out);
// At the end: whether the packed bytes stopped in the middle of a stream.
bool sc_unpacker_was_cut(const sc_unpacker *unpacker);

#endif
