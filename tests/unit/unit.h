// What every unit test needs: cmocka, checks on errors, and seeded random numbers.
#ifndef SC_TESTS_UNIT_H
#define SC_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"
#include "base/span.h"

#define TEST(name) static void name(void **state SC_UNUSED)

static inline void assert_ok(sc_error *error)
{
    if (error)
        fail_msg("%s", error->message);
}

// Checks that there is an error and that its message holds `words`, then destroys it.
static inline void assert_error(sc_error *error, const char *words)
{
    if (!error || !strstr(error->message, words))
        fail_msg("wanted an error with '%s', got '%s'", words, error ? error->message : "success");
    sc_error_destroy(error);
}

static inline void assert_span(sc_span actual, const char *expected)
{
    if (!sc_span_is(actual, expected))
        fail_msg("wanted '%s', got '%.*s'", expected, SC_SPAN_ARGS(actual));
}

// splitmix64.
static inline uint64_t next_random(uint64_t *seed)
{
    uint64_t value = *seed += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

#endif
