#include "recording/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22 // Linux 5.14; older kernels refuse it, which does no harm.
#endif

enum { READ_SIZE = 256 << 10 };

// Where address space is short the mapping fails, and the file is read in pieces like a pipe.
static void map_file(sc_source *source)
{
    if (!source->may_map || !source->size)
        return;
    void *bytes = mmap(NULL, source->size, PROT_READ, MAP_PRIVATE, source->fd, 0);
    if (bytes != MAP_FAILED)
        source->mapping = (sc_span){bytes, source->size};
}

static sc_error *describe(sc_source *source)
{
    struct stat status;
    if (fstat(source->fd, &status) != 0)
        return sc_error_from_errno(errno, "cannot read");
    if (isatty(source->fd))
        return sc_error_create(SC_ERROR_USAGE, "this is a terminal; pipe a recording in, as in "
                                               "`perf record -o - ./app | scorch report -i -`");
    source->is_pipe = !S_ISREG(status.st_mode);
    if (!source->is_pipe) {
        source->size = (uint64_t)status.st_size;
        source->modified_s = status.st_mtime;
        map_file(source);
    }
    return NULL;
}

sc_error *sc_source_open(sc_source *source, const char *path, bool may_map)
{
    int fd = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    *source = (sc_source){.fd = fd, .may_map = may_map};
    if (fd < 0)
        return sc_error_from_errno(errno, "cannot open");
    return describe(source);
}

void sc_source_close(sc_source *source)
{
    if (source->mapping.size)
        munmap((void *)source->mapping.data, source->mapping.size);
    if (source->fd >= 0)
        close(source->fd);
    sc_buffer_deinit(&source->window);
    *source = (sc_source){.fd = -1};
}

// Appends to the window. Sets `*ended` if there was nothing more.
static sc_error *read_more(sc_source *source, bool *ended)
{
    sc_buffer *window = &source->window;
    uint64_t offset = source->window_offset + window->count;
    size_t wanted = source->is_pipe ? READ_SIZE : SC_MIN(READ_SIZE, source->size - offset);
    SC_RESERVE(window, READ_SIZE);
    ssize_t size;
    do {
        char *into = window->items + window->count;
        size = source->is_pipe ? read(source->fd, into, wanted)
                               : pread(source->fd, into, wanted, (off_t)offset);
    } while (size < 0 && errno == EINTR);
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

static sc_error *copy_pipe(sc_source *source, FILE *copy)
{
    static const char failure[] = "cannot keep a copy in the temporary folder";
    uint64_t size = 0;
    for (sc_span piece = {"", 1}; piece.size; size += piece.size) {
        SC_TRY(sc_source_fill(source, size, READ_SIZE, &piece));
        if (fwrite(piece.data, 1, piece.size, copy) != piece.size)
            return sc_error_from_errno(errno, failure);
    }
    if (fflush(copy) != 0 || dup3(fileno(copy), source->fd, O_CLOEXEC) < 0)
        return sc_error_from_errno(errno, failure);
    source->is_pipe = false;
    source->size = size;
    map_file(source);
    return NULL;
}

sc_error *sc_source_spool(sc_source *source)
{
    if (!source->is_pipe)
        return NULL;
    FILE *copy = tmpfile();
    if (!copy)
        return sc_error_from_errno(errno, "cannot make a temporary file to hold the pipe");
    sc_error *error = copy_pipe(source, copy);
    fclose(copy);
    return error;
}

static void advise(sc_span part, int advice)
{
    if (!part.size)
        return;
    size_t lead = (uintptr_t)part.data % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)part.data - lead, lead + part.size, advice); // It is only a hint.
}

void sc_paging_run(const sc_paging *paging)
{
    advise(paging->ahead, MADV_POPULATE_READ);
    advise(paging->behind, MADV_DONTNEED);
    advise(paging->beyond, MADV_DONTNEED);
}

void sc_source_release(const sc_source *source)
{
    advise(source->mapping, MADV_DONTNEED);
}
