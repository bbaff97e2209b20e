#include "base/memory.h"

#include "platform/pages.h"
#include <stdio.h>
#include <string.h>

enum { HUGE_PAGE_SIZE = 2 << 20 };

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread has its own.
static _Thread_local sc_abandon_handler thread_handler;

sc_abandon_handler sc_abandon_handler_swap(sc_abandon_handler handler)
{
    sc_abandon_handler previous = thread_handler;
    thread_handler = handler;
    return previous;
}

sc_abandon_handler sc_abandon_handler_get(void)
{
    return thread_handler;
}

void sc_abandon(const char *reason)
{
    if (thread_handler.run)
        thread_handler.run(thread_handler.context, reason);
    abort();
}

void sc_out_of_memory(void)
{
    sc_abandon("out of memory; allow more, use fewer threads with --jobs 1, or narrow the question "
               "with a filter");
}

// Never 0, for which the allocator may return NULL.
static size_t total_size(size_t count, size_t size)
{
    if (size && count > PTRDIFF_MAX / size)
        sc_out_of_memory();
    return SC_MAX(count * size, 1);
}

// Large tables are read at random and filled once, so with small pages much of their cost is page
// faults and TLB misses.
static void *checked(void *memory, size_t size)
{
    if (!memory)
        sc_out_of_memory();
    if (size >= HUGE_PAGE_SIZE)
        sc_os_pages_enlarge(memory);
    return memory;
}

void *sc_alloc(size_t count, size_t size)
{
    return checked(malloc(total_size(count, size)), count * size);
}

void *sc_alloc_zeroed(size_t count, size_t size)
{
    return checked(calloc(1, total_size(count, size)), count * size);
}

void *sc_realloc(void *memory, size_t count, size_t size)
{
    return checked(realloc(memory, total_size(count, size)), count * size);
}

char *sc_vformat(const char *format, va_list arguments)
{
    char start[256];
    va_list first;
    va_copy(first, arguments);
    int size = vsnprintf(start, sizeof start, format, first);
    va_end(first);
    if (size < 0)
        sc_out_of_memory();
    char *text = sc_alloc((size_t)size + 1, 1);
    if ((size_t)size < sizeof start)
        memcpy(text, start, (size_t)size + 1);
    else
        (void)vsnprintf(text, (size_t)size + 1, format, arguments);
    return text;
}

char *sc_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_vformat(format, arguments);
    va_end(arguments);
    return text;
}
