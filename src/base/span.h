// A borrowed run of bytes, which need be neither terminated nor UTF-8.
#ifndef SC_BASE_SPAN_H
#define SC_BASE_SPAN_H

#include <string.h>

#include "base/compiler.h"

typedef struct {
    const char *data;
    size_t size;
} sc_span;

// The arguments for a "%.*s".
#define SC_SPAN_ARGS(span) (int)(span).size, (span).data ? (span).data : ""

static inline sc_span sc_span_of(const char *text)
{
    return (sc_span){text, strlen(text)};
}

// The first `size` bytes, or all if there are fewer.
static inline sc_span sc_span_head(sc_span span, size_t size)
{
    return (sc_span){span.data, SC_MIN(size, span.size)};
}

// What follows the first `size` bytes.
static inline sc_span sc_span_skip(sc_span span, size_t size)
{
    size = SC_MIN(size, span.size);
    return size ? (sc_span){span.data + size, span.size - size} : span;
}

static inline bool sc_span_equal(sc_span a, sc_span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool sc_span_is(sc_span span, const char *text)
{
    return sc_span_equal(span, sc_span_of(text));
}

static inline bool sc_span_starts_with(sc_span span, const char *prefix)
{
    return sc_span_is(sc_span_head(span, strlen(prefix)), prefix);
}

static inline bool sc_span_ends_with(sc_span span, const char *suffix)
{
    size_t size = strlen(suffix);
    return span.size >= size && sc_span_is(sc_span_skip(span, span.size - size), suffix);
}

// Byte order, as strcmp.
int sc_span_compare(sc_span a, sc_span b);
bool sc_span_contains(sc_span span, const char *text);

// Splits around the first or last `separator`. False, with the outputs untouched, if there is none.
bool sc_span_split(sc_span span, const char *separator, sc_span *before, sc_span *after);
bool sc_span_split_last(sc_span span, char separator, sc_span *before, sc_span *after);

// Takes from `rest` what precedes the next `separator`, or all of it.
sc_span sc_span_next_field(sc_span *rest, char separator);
// Takes the next run of bytes that are not white space; empty at the end.
sc_span sc_span_next_word(sc_span *rest);

sc_span sc_span_trim(sc_span span);
// What precedes the first NUL.
sc_span sc_span_until_nul(sc_span span);
// What follows the last '/' or '\'.
sc_span sc_span_base_name(sc_span path);

// The whole span must be one number that fits. `parse_u64` takes decimal or 0x; `parse_hex` takes
// hexadecimal with or without 0x.
SC_MUST_USE bool sc_span_parse_u64(sc_span span, uint64_t *out);
SC_MUST_USE bool sc_span_parse_hex(sc_span span, uint64_t *out);

// A terminated copy, to be freed.
SC_NEVER_NULL char *sc_span_copy(sc_span span);

#endif
