#include "recording/source.h"

#include <errno.h>

#include "base/file.h"
#include "base/text_file.h"
#include "base/undo.h"
#include "base/unpack.h"
#include "platform/files.h"
#include "platform/pages.h"
#include "platform/terminal.h"

enum { READ_SIZE = 256 << 10 };

// Where address space is short the mapping fails, and the file is read in pieces like a pipe.
static void map_file(sc_source *source)
{
    if (!source->may_map || !source->size)
        return;
    const void *bytes = sc_os_map(source->fd, source->size);
    if (bytes)
        source->mapping = (sc_span){bytes, source->size};
}

static sc_error *describe(sc_source *source)
{
    sc_os_status status;
    if (!sc_os_status_of_open(source->fd, &status))
        return sc_error_from_errno(errno, "cannot read");
    if (sc_os_is_terminal(source->fd))
        return sc_error_create(SC_ERROR_USAGE, "this is a terminal; pipe a recording in, as in "
                                               "`perf record -o - ./app | scorch report -i -`");
    source->is_pipe = status.kind != SC_OS_REGULAR;
    if (!source->is_pipe) {
        source->size = status.size;
        source->modified_s = status.modified_s;
        map_file(source);
    }
    return NULL;
}

sc_error *sc_source_open(sc_source *source, const char *path, bool may_map)
{
    int fd =
        strcmp(path, "-") == 0 ? sc_os_duplicate(SC_STANDARD_INPUT) : sc_os_open(path, SC_OS_READ);
    *source = (sc_source){.fd = fd, .may_map = may_map};
    if (fd < 0)
        return sc_error_from_errno(errno, "cannot open");
    return describe(source);
}

void sc_source_close(sc_source *source)
{
    sc_file_unmap(source->mapping);
    if (source->fd >= 0)
        sc_os_close(source->fd);
    sc_buffer_deinit(&source->window);
    if (source->previous)
        source->previous->next = source->next;
    if (source->next)
        source->next->previous = source->previous;
    *source = (sc_source){.fd = -1};
}

void sc_source_attach(sc_source *first, sc_source *other)
{
    other->previous = first;
    other->next = first->next;
    if (first->next)
        first->next->previous = other;
    first->next = other;
}

void sc_source_close_attached(sc_source *first)
{
    while (first->next)
        sc_source_close(first->next);
    sc_source_close(first);
}

// Appends to the window. Sets `*ended` if there was nothing more.
static sc_error *read_more(sc_source *source, bool *ended)
{
    sc_buffer *window = &source->window;
    uint64_t offset = source->window_offset + window->count;
    size_t wanted = source->is_pipe ? READ_SIZE : SC_MIN(READ_SIZE, source->size - offset);
    SC_RESERVE(window, READ_SIZE);
    char *into = window->items + window->count;
    ptrdiff_t size = source->is_pipe ? sc_os_read(source->fd, into, wanted)
                                     : sc_os_read_at(source->fd, into, wanted, offset);
    if (size < 0)
        return sc_error_from_errno(errno, "cannot read");
    if (size == 0 && wanted && !source->is_pipe)
        return sc_error_create(SC_ERROR_SYSTEM, "the file shrank while it was being read; wait "
                                                "until it has been written, and run again");
    window->count += (size_t)size;
    *ended = size == 0;
    return NULL;
}

static void drop_window_before(sc_source *source, uint64_t offset)
{
    sc_buffer *window = &source->window;
    bool touches =
        offset >= source->window_offset && offset - source->window_offset <= window->count;
    if (!touches && !source->is_pipe) {
        source->window_offset = SC_MIN(offset, source->size);
        window->count = 0;
        return;
    }
    size_t dropped = (size_t)SC_MIN(offset - source->window_offset, window->count);
    if (dropped)
        memmove(window->items, window->items + dropped, window->count - dropped);
    window->count -= dropped;
    source->window_offset += dropped;
}

static sc_span window_part(const sc_source *source, uint64_t offset, uint64_t size)
{
    uint64_t start = offset < source->window_offset ? UINT64_MAX : offset - source->window_offset;
    return sc_span_head(sc_span_skip(sc_buffer_span(&source->window), start), size);
}

sc_error *sc_source_fill(sc_source *source, uint64_t offset, uint64_t size, sc_span *out)
{
    for (bool ended = false; !ended && window_part(source, offset, size).size < size;) {
        drop_window_before(source, offset);
        SC_TRY(read_more(source, &ended));
    }
    *out = window_part(source, offset, size);
    return NULL;
}

// Appends the next piece of a new content, or nothing at its end.
typedef sc_error *piece_maker(void *context, uint64_t offset, sc_buffer *out);

// On success, `copy` and the source have changed descriptors.
static sc_error *fill_copy(sc_source *source, piece_maker *make, void *context, int *copy)
{
    sc_buffer piece = {0};
    sc_error *error;
    uint64_t size = 0;
    for (; !(error = make(context, size, &piece)) && piece.count; piece.count = 0) {
        size += piece.count;
        if (!sc_os_write(*copy, piece.items, piece.count)) {
            error = sc_error_from_errno(errno, "cannot keep a copy in the temporary folder");
            break;
        }
    }
    sc_buffer_deinit(&piece);
    SC_TRY(error);
    int original = source->fd;
    source->fd = *copy;
    *copy = original;
    sc_file_unmap(source->mapping);
    sc_buffer_deinit(&source->window);
    source->mapping = (sc_span){0};
    source->is_pipe = false;
    source->size = size;
    map_file(source);
    return NULL;
}

static void close_copy(void *copy)
{
    sc_os_close(*(const int *)copy);
}

// Puts a nameless temporary file in the input's place.
static sc_error *replace(sc_source *source, piece_maker *make, void *context)
{
    int copy = sc_os_open_temporary();
    if (copy < 0)
        return sc_error_from_errno(errno, "cannot make a temporary file to hold the input");
    sc_undo undo;
    sc_undo_begin(&undo, close_copy, &copy);
    sc_error *error = fill_copy(source, make, context, &copy);
    sc_undo_end(&undo);
    close_copy(&copy);
    return error;
}

static sc_error *piece_of_pipe(void *source, uint64_t offset, sc_buffer *out)
{
    sc_span piece;
    SC_TRY(sc_source_fill(source, offset, READ_SIZE, &piece));
    sc_buffer_add(out, piece);
    return NULL;
}

sc_error *sc_source_spool(sc_source *source)
{
    return source->is_pipe ? replace(source, piece_of_pipe, source) : NULL;
}

static sc_error *unpacked_piece(void *unpacker, uint64_t offset SC_UNUSED, sc_buffer *out)
{
    return sc_unpacker_read(unpacker, READ_SIZE, out);
}

sc_error *sc_source_unpack(sc_source *source)
{
    sc_span packed;
    SC_TRY(sc_source_spool(source));
    SC_TRY(sc_source_view(source, 0, UINT64_MAX, &packed));
    sc_unpacker *unpacker = sc_unpacker_create(packed);
    sc_error *error = replace(source, unpacked_piece, unpacker);
    source->was_cut = sc_unpacker_was_cut(unpacker);
    sc_unpacker_destroy(unpacker);
    if (!error && source->was_cut && !source->size)
        return sc_error_create(SC_ERROR_CORRUPT, "the compressed file is cut short; copy it again");
    return error;
}

static sc_error *decoded_piece(void *source, uint64_t offset, sc_buffer *out)
{
    if (offset)
        return NULL;
    sc_span bytes;
    SC_TRY(sc_source_view(source, 0, UINT64_MAX, &bytes));
    return sc_utf16_decode(bytes, out);
}

sc_error *sc_source_decode_utf16(sc_source *source)
{
    return replace(source, decoded_piece, source);
}

static void close_source(void *source)
{
    sc_source_close(source);
}

void sc_source_peek_file(const char *path, size_t size, sc_buffer *out)
{
    sc_source source = {.fd = -1};
    sc_undo undo;
    sc_undo_begin(&undo, close_source, &source);
    sc_error *error = sc_file_open(path, &source.fd, &source.size);
    uint64_t file_size = source.size;
    sc_span head = {0};
    source.size = SC_MIN(file_size, size);
    if (!error)
        error = sc_source_fill(&source, 0, size, &head);
    if (!sc_is_packed(head)) {
        sc_buffer_add(out, head);
    } else {
        source.size = file_size;
        sc_buffer_deinit(&source.window);
        head = (sc_span){0};
        error = sc_source_fill(&source, 0, READ_SIZE, &head); // More than any block of zstd.
        sc_unpacker *unpacker = sc_unpacker_create(head);
        error = sc_error_first(error, sc_unpacker_read(unpacker, size, out));
        sc_unpacker_destroy(unpacker);
    }
    sc_undo_end(&undo);
    sc_error_destroy(error);
    sc_source_close(&source);
}

void sc_paging_run(const sc_paging *paging)
{
    sc_os_pages_load(paging->ahead.data, paging->ahead.size);
    sc_file_release(paging->behind);
    sc_file_release(paging->beyond);
}

void sc_source_release(const sc_source *source)
{
    sc_file_release(source->mapping);
}
