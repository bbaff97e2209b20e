#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/undo.h"

enum { READ_SIZE = 64 << 10 };

static sc_error *not_regular(const char *path)
{
    return sc_error_create(SC_ERROR_SYSTEM, "%s: not a regular file; name a file", path);
}

sc_error *sc_file_open(const char *path, int *out_fd, uint64_t *out_size)
{
    // Look first: merely opening a device can have effects.
    struct stat status;
    if (stat(path, &status) != 0)
        return sc_error_from_errno(errno, "%s", path);
    if (!S_ISREG(status.st_mode))
        return not_regular(path);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return sc_error_from_errno(errno, "%s", path);
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(fd);
        return not_regular(path);
    }
    *out_fd = fd;
    *out_size = (uint64_t)status.st_size;
    return NULL;
}

static void close_descriptor(void *fd)
{
    close(*(const int *)fd);
}

static sc_error *read_and_close(int fd, const char *path, uint64_t expected_size, sc_buffer *out)
{
    sc_undo undo;
    sc_undo_begin(&undo, close_descriptor, &fd);
    SC_RESERVE(out, expected_size + READ_SIZE);
    ssize_t size;
    do {
        SC_RESERVE(out, READ_SIZE);
        size = read(fd, out->items + out->count, out->capacity - out->count);
        out->count += (size_t)SC_MAX(size, 0);
    } while (size > 0 || (size < 0 && errno == EINTR));
    sc_error *error = size < 0 ? sc_error_from_errno(errno, "%s", path) : NULL;
    sc_undo_end(&undo);
    close(fd);
    return error;
}

void sc_file_close(int fd)
{
    close(fd);
}

bool sc_file_read_at(int fd, uint64_t offset, size_t size, sc_buffer *out)
{
    SC_RESERVE(out, size);
    if (pread(fd, out->items + out->count, size, (off_t)offset) != (ssize_t)size)
        return false;
    out->count += size;
    return true;
}

sc_error *sc_file_read(const char *path, sc_buffer *out)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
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
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : NULL;
    int failure = errno;
    close(fd);
    if (bytes == MAP_FAILED)
        return sc_error_from_errno(failure, "%s", path);
    *out = (sc_span){bytes, size};
    return NULL;
}

void sc_file_unmap(sc_span mapping)
{
    if (mapping.size)
        munmap((void *)mapping.data, mapping.size);
}

void sc_file_release(sc_span part)
{
    size_t lead = (uintptr_t)part.data % (size_t)sysconf(_SC_PAGESIZE);
    if (part.size)
        madvise((char *)part.data - lead, lead + part.size, MADV_DONTNEED);
}

bool sc_file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool sc_file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
