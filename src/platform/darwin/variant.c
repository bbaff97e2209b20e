// macOS's side of what differs between it and Linux, after its manual pages. But for the two names
// that only Apple's headers have, it also builds on Linux, where it is tested.
#include "platform/posix/variant.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/environment.h"
#include "platform/pages.h"
#include "platform/posix/shared.h"

#ifdef __APPLE__
#include <crt_externs.h>
#define ENVIRONMENT (*_NSGetEnviron()) // environ(7): a shared library cannot name `environ`.
#define MODIFIED st_mtimespec          // stat(2)
#else
extern char **environ; // NOLINT(*-non-const-global-variables,*-redundant-declaration)
#define ENVIRONMENT environ
#define MODIFIED st_mtim
#endif

// There is no pipe2. A child that another thread starts just now keeps the pipe open, which does no
// harm: nothing waits for a pipe to close.
bool sc_posix_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

int sc_posix_open_lendable(void)
{
    int fd = sc_os_open_temporary();
    if (fd >= 0)
        fcntl(fd, F_SETFD, 0);
    return fd;
}

char **sc_posix_environment(void)
{
    return ENVIRONMENT;
}

struct timespec sc_posix_modified(const struct stat *status)
{
    return status->MODIFIED;
}

// No documented call tells.
// NOLINTNEXTLINE(readability-non-const-parameter)
size_t sc_posix_mapped_path(const void *address, char *out, size_t room)
{
    (void)address;
    (void)out;
    (void)room;
    return 0;
}

unsigned sc_os_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

// No call does that alone.
void sc_os_pages_prepare(void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
}

void sc_os_pages_load(const void *bytes, size_t size)
{
    sc_posix_advise(bytes, size, MADV_WILLNEED);
}

void sc_os_pages_release(const void *bytes, size_t size)
{
    sc_posix_advise(bytes, size, MADV_DONTNEED);
}

void sc_posix_tune_allocator(void)
{
}

void sc_posix_prepare_heap(void)
{
}

// madvise(2) has no advice for it.
void sc_os_pages_enlarge(void *block)
{
    (void)block;
}
