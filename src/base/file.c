#include "base/file.h"

#include <ctype.h>
#include <errno.h>
#include <utf8proc.h>

#include "base/undo.h"
#include "platform/pages.h"
#include "platform/paths.h"

enum { READ_SIZE = 64 << 10 };

static sc_error *not_regular(const char *path)
{
    return sc_error_create(SC_ERROR_SYSTEM, "%s: not a regular file; name a file", path);
}

sc_error *sc_file_open(const char *path, int *out_fd, uint64_t *out_size)
{
    // Look first: merely opening a device can have effects.
    sc_os_status status;
    if (!sc_os_status_of(path, &status))
        return sc_error_from_errno(errno, "%s", path);
    if (status.kind != SC_OS_REGULAR)
        return not_regular(path);
    int fd = sc_os_open(path, SC_OS_READ_AT_ONCE);
    if (fd < 0)
        return sc_error_from_errno(errno, "%s", path);
    if (!sc_os_status_of_open(fd, &status) || status.kind != SC_OS_REGULAR) {
        sc_os_close(fd);
        return not_regular(path);
    }
    *out_fd = fd;
    *out_size = status.size;
    return NULL;
}

static void close_descriptor(void *fd)
{
    sc_os_close(*(const int *)fd);
}

static sc_error *read_and_close(int fd, const char *path, uint64_t expected_size, sc_buffer *out)
{
    sc_undo undo;
    sc_undo_begin(&undo, close_descriptor, &fd);
    SC_RESERVE(out, expected_size + READ_SIZE);
    ptrdiff_t size;
    do {
        SC_RESERVE(out, READ_SIZE);
        size = sc_os_read(fd, out->items + out->count, out->capacity - out->count);
        out->count += (size_t)SC_MAX(size, 0);
    } while (size > 0);
    sc_error *error = size < 0 ? sc_error_from_errno(errno, "%s", path) : NULL;
    sc_undo_end(&undo);
    sc_os_close(fd);
    return error;
}

void sc_file_close(int fd)
{
    sc_os_close(fd);
}

bool sc_file_read_at(int fd, uint64_t offset, size_t size, sc_buffer *out)
{
    SC_RESERVE(out, size);
    for (size_t done = 0; done < size;) {
        ptrdiff_t step =
            sc_os_read_at(fd, out->items + out->count + done, size - done, offset + done);
        if (step <= 0)
            return false;
        done += (size_t)step;
    }
    out->count += size;
    return true;
}

sc_error *sc_file_read(const char *path, sc_buffer *out)
{
    int fd = sc_os_open(path, SC_OS_READ);
    return fd < 0 ? sc_error_from_errno(errno, "%s", path) : read_and_close(fd, path, 0, out);
}

sc_error *sc_file_read_regular(const char *path, sc_buffer *out)
{
    int fd;
    uint64_t size;
    SC_TRY(sc_file_open(path, &fd, &size));
    return read_and_close(fd, path, size, out);
}

sc_error *sc_file_map(const char *path, sc_span *out)
{
    int fd;
    uint64_t size;
    SC_TRY(sc_file_open(path, &fd, &size));
    const void *bytes = size ? sc_os_map(fd, size) : NULL;
    int failure = errno;
    sc_os_close(fd);
    if (size && !bytes)
        return sc_error_from_errno(failure, "%s", path);
    *out = (sc_span){bytes, size};
    return NULL;
}

void sc_file_unmap(sc_span mapping)
{
    if (mapping.size)
        sc_os_unmap(mapping.data, mapping.size);
}

void sc_file_release(sc_span part)
{
    sc_os_pages_release(part.data, part.size);
}

bool sc_file_is_regular(const char *path)
{
    sc_os_status status;
    return sc_os_status_of(path, &status) && status.kind == SC_OS_REGULAR;
}

bool sc_file_is_folder(const char *path)
{
    sc_os_status status;
    return sc_os_status_of(path, &status) && status.kind == SC_OS_FOLDER;
}

char *sc_file_name_key(sc_span path)
{
    utf8proc_uint8_t *folded = NULL;
    if (SC_OS_IGNORES_CASE &&
        utf8proc_map((const utf8proc_uint8_t *)path.data, (utf8proc_ssize_t)path.size, &folded,
                     UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE) >= 0)
        return (char *)folded;
    char *key = sc_span_copy(path);
    for (char *c = key; SC_OS_IGNORES_CASE && *c; c++) // It is not UTF-8.
        *c = (char)tolower((unsigned char)*c);
    return key;
}
