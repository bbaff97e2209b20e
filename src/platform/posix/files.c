#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/posix/shared.h"
#include "platform/posix/variant.h"

// macOS refuses to move 2 GB in one call.
static size_t one_step(size_t size)
{
    return size < 1 << 30 ? size : 1 << 30;
}

int sc_os_open(const char *path, sc_os_open_mode mode)
{
    static const int flags[] = {
        [SC_OS_READ] = O_RDONLY,
        [SC_OS_READ_AT_ONCE] = O_RDONLY | O_NONBLOCK,
        [SC_OS_APPEND] = O_WRONLY | O_APPEND,
        [SC_OS_CREATE] = O_WRONLY | O_CREAT | O_EXCL,
    };
    return open(path, flags[mode] | O_CLOEXEC | O_NOCTTY, 0666);
}

int sc_os_open_temporary(void)
{
    FILE *file = tmpfile();
    if (!file)
        return -1;
    int fd = sc_os_duplicate(fileno(file));
    int failure = errno;
    (void)fclose(file);
    errno = failure;
    return fd;
}

int sc_os_duplicate(int fd)
{
    return fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

bool sc_os_close(int fd)
{
    return close(fd) == 0;
}

ptrdiff_t sc_os_read(int fd, void *into, size_t size)
{
    ssize_t count;
    do
        count = read(fd, into, one_step(size));
    while (count < 0 && errno == EINTR);
    return count;
}

ptrdiff_t sc_os_read_at(int fd, void *into, size_t size, uint64_t offset)
{
    ssize_t count;
    do
        count = pread(fd, into, one_step(size), (off_t)offset);
    while (count < 0 && errno == EINTR);
    return count;
}

bool sc_os_write(int fd, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)bytes + done, one_step(size - done));
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

sc_os_status sc_posix_status(const struct stat *status)
{
    struct timespec modified = sc_posix_modified(status);
    return (sc_os_status){
        .kind = S_ISREG(status->st_mode)   ? SC_OS_REGULAR
                : S_ISDIR(status->st_mode) ? SC_OS_FOLDER
                                           : SC_OS_OTHER,
        .permissions = status->st_mode & 0777,
        .size = (uint64_t)status->st_size,
        .modified_s = modified.tv_sec,
        .modified_ns =
            (int64_t)((uint64_t)modified.tv_sec * 1000000000 + (uint64_t)modified.tv_nsec),
        .device = (uint64_t)status->st_dev,
        .inode = status->st_ino,
    };
}

bool sc_os_status_of_open(int fd, sc_os_status *out)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return false;
    *out = sc_posix_status(&status);
    return true;
}

void sc_os_set_permissions(int fd, unsigned permissions)
{
    fchmod(fd, (mode_t)permissions);
}

const void *sc_os_map(int fd, uint64_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void sc_os_unmap(const void *bytes, size_t size)
{
    munmap((void *)bytes, size);
}

void sc_posix_advise(const void *bytes, size_t size, int advice)
{
    if (!size)
        return;
    size_t lead = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)bytes - lead, lead + size, advice);
}

bool sc_os_lend(const void *bytes, size_t size, sc_os_loan *out)
{
    enum { PATH_SIZE = 24 };
    sc_os_loan loan = {malloc(PATH_SIZE), -1};
    if (loan.path)
        loan.fd = sc_posix_open_lendable();
    // On macOS the borrower shares our position.
    if (loan.fd < 0 || !sc_os_write(loan.fd, bytes, size) || lseek(loan.fd, 0, SEEK_SET) != 0) {
        int failure = errno;
        sc_os_end_loan(&loan);
        errno = failure;
        return false;
    }
    (void)snprintf(loan.path, PATH_SIZE, "/dev/fd/%d", loan.fd);
    *out = loan;
    return true;
}

void sc_os_end_loan(sc_os_loan *loan)
{
    if (loan->fd >= 0)
        close(loan->fd);
    free(loan->path);
}
