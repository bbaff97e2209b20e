// Linux's side of what differs between it and macOS.
#include "platform/posix/variant.h"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/environment.h"
#include "platform/pages.h"
#include "platform/posix/shared.h"
#include "platform/sort.h"
#include "platform/text.h"
#include <stdlib.h>

#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22 // Linux 5.14; older kernels refuse it, which does no harm.
#define MADV_POPULATE_WRITE 23
#endif

enum { LONGEST_LINE = 4400, FIELDS_BEFORE_PATH = 5 };

bool sc_posix_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

int sc_posix_open_lendable(void)
{
    return memfd_create("image", 0);
}

char **sc_posix_environment(void)
{
    return environ;
}

struct timespec sc_posix_modified(const struct stat *status)
{
    return status->st_mtim;
}

static bool read_line(int fd, char line[LONGEST_LINE])
{
    size_t size = 0;
    for (char c; read(fd, &c, 1) == 1;) {
        if (c == '\n') {
            line[size] = '\0';
            return true;
        }
        if (size < LONGEST_LINE - 1)
            line[size++] = c;
    }
    return false;
}

// Also takes the character that ends it. strtoul is not safe in a signal handler.
static uintptr_t take_hex(const char **text)
{
    uintptr_t value = 0;
    for (char c; (c = *(*text)++) >= '0';)
        value = value * 16 + (uintptr_t)(c <= '9' ? c - '0' : c - 'a' + 10);
    return value;
}

static bool holds(const char *line, uintptr_t address)
{
    uintptr_t start = take_hex(&line);
    return start <= address && address < take_hex(&line);
}

// The kernel knows which file is mapped where, also for the files that libraries map.
size_t sc_posix_mapped_path(const void *address, char *out, size_t room)
{
    int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    char line[LONGEST_LINE];
    bool is_found = false;
    while (!is_found && read_line(maps, line))
        is_found = holds(line, (uintptr_t)address);
    close(maps);
    const char *path = is_found ? line : "";
    for (int i = 0; i < FIELDS_BEFORE_PATH; i++) {
        path += strcspn(path, " ");
        path += strspn(path, " ");
    }
    size_t size = strnlen(path, room);
    memcpy(out, path, size);
    return size;
}

unsigned sc_os_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

void sc_os_pages_load(const void *bytes, size_t size)
{
    sc_posix_advise(bytes, size, MADV_POPULATE_READ);
}

void sc_os_pages_prepare(void *bytes, size_t size)
{
    sc_posix_advise(bytes, size, MADV_POPULATE_WRITE);
}

void sc_os_pages_release(const void *bytes, size_t size)
{
    sc_posix_advise(bytes, size, MADV_DONTNEED);
}

// All of its pages: advice for a part would split the mapping, and realloc would then copy.
void sc_os_pages_enlarge(void *block)
{
    sc_posix_advise(block, malloc_usable_size(block), MADV_HUGEPAGE);
}

const char *sc_os_find_bytes(const char *bytes, size_t size, const char *wanted, size_t wanted_size)
{
    return memmem(bytes, size, wanted, wanted_size);
}

const char *sc_os_find_last(const char *bytes, size_t size, char wanted)
{
    return memrchr(bytes, wanted, size);
}

bool sc_os_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *, void *context), void *context)
{
    qsort_r(items, count, item_size, compare, context);
    return true;
}

bool sc_os_sort_plainly(void *items, size_t count, size_t item_size,
                        int (*compare)(const void *, const void *))
{
    qsort(items, count, item_size, compare);
    return true;
}
