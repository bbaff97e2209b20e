// For LD_PRELOAD: fails the allocation whose number, from 1, is in FAIL_ALLOCATION, also one that a
// library makes. With 0 none fails, and the count is printed on standard error at the end.
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static atomic_long made; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static long number_to_fail(void)
{
    const char *number = getenv("FAIL_ALLOCATION");
    return number ? strtol(number, NULL, 10) : -1;
}

static bool fails(void)
{
    if (++made != number_to_fail())
        return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size)
{
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return fails() ? NULL : __libc_realloc(memory, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

__attribute__((destructor)) static void print_count(void)
{
    if (number_to_fail() == 0)
        fprintf(stderr, "%ld\n", (long)made);
}
