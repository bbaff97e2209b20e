// The bytes of an input: a file, mapped or read in pieces, or a pipe.
#ifndef SC_RECORDING_SOURCE_H
#define SC_RECORDING_SOURCE_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct sc_source {
    int fd;
    bool is_pipe; // Can only be read forwards, and has no size.
    bool may_map;
    bool was_cut; // It was compressed, and that data stopped short.
    uint64_t size;
    int64_t modified_s;
    sc_span mapping; // All of the file, or empty.
    // Without a mapping: the bytes from `window_offset` that were read last.
    sc_buffer window;
    uint64_t window_offset;
    struct sc_source *previous; // These link the sources that are attached to one another.
    struct sc_source *next;
} sc_source;

// "-" is standard input.
SC_MUST_USE sc_error *sc_source_open(sc_source *source, const char *path, bool may_map);
void sc_source_close(sc_source *source);

// For abandoned work, in which only the first source of an input can still be found: closes it and
// the open sources that were attached to it. It allocates nothing.
void sc_source_attach(sc_source *first, sc_source *other);
void sc_source_close_attached(sc_source *first);

// Copies a pipe to a nameless temporary file, for formats that are not read front to back.
SC_MUST_USE sc_error *sc_source_spool(sc_source *source);
// These put the plain content in such a file, for what passes `sc_is_packed` and `sc_is_utf16`.
SC_MUST_USE sc_error *sc_source_unpack(sc_source *source);
SC_MUST_USE sc_error *sc_source_decode_utf16(sc_source *source);

// Appends up to `size` bytes from the start of a regular file, unpacked; none if it cannot be read.
void sc_source_peek_file(const char *path, size_t size, sc_buffer *out);

SC_MUST_USE sc_error *sc_source_fill(sc_source *source, uint64_t offset, uint64_t size,
                                     sc_span *out);

// `size` bytes from `offset`, or fewer where the input ends. Mapped bytes last as long as the
// source; others until the next call. A pipe cannot go back before the previous offset.
SC_MUST_USE static inline sc_error *sc_source_view(sc_source *source, uint64_t offset,
                                                   uint64_t size, sc_span *out)
{
    if (SC_UNLIKELY(!source->mapping.size))
        return sc_source_fill(source, offset, size, out);
    *out = sc_span_head(sc_span_skip(source->mapping, offset), size);
    return NULL;
}

// Lets the mapped pages leave this process's memory. They stay readable.
void sc_source_release(const sc_source *source);

// Page-table work on a mapping, which any thread may do: without it, the reader stops for every
// page fault. The parts may be empty.
typedef struct {
    sc_span behind; // To let go.
    sc_span ahead;  // To map.
    sc_span beyond; // To let go: the sections, where stored symbols are read.
} sc_paging;

void sc_paging_run(const sc_paging *paging);

#endif
