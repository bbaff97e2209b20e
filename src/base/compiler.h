// Compiler extensions and small generic macros.
#ifndef SC_BASE_COMPILER_H
#define SC_BASE_COMPILER_H

#include "platform/traits.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SC_MUST_USE __attribute__((warn_unused_result))
#define SC_NEVER_NULL __attribute__((returns_nonnull))
#define SC_NO_INLINE __attribute__((noinline))
#define SC_PRINTF(format_at, first_at)                                                             \
    __attribute__((format(SC_OS_PRINTF_STYLE, format_at, first_at)))
#define SC_UNUSED __attribute__((unused))
#define SC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define SC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// The empty statement keeps GCC from dropping a function or loop that does nothing but prefetch.
#define SC_PREFETCH(address)                                                                       \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)

#define SC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SC_MAX(a, b) ((a) > (b) ? (a) : (b))
// -1, 0 or 1, as qsort wants.
#define SC_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline unsigned sc_count_bits(uint64_t value)
{
    return (unsigned)__builtin_popcountll(value);
}

// The number of bits up to the highest one set; at least 1.
static inline unsigned sc_bit_width(uint64_t value)
{
    return 64 - (unsigned)__builtin_clzll(value | 1);
}

#endif
