// Bounds-checked reading of little-endian, unaligned input.
//
// An overrun is sticky and later reads yield zero, so decode a group of fields and check once.
#ifndef SC_BASE_CURSOR_H
#define SC_BASE_CURSOR_H

#include "base/span.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "scorch needs a little-endian host");

typedef struct {
    const char *at;
    size_t left;
    bool overran;
} sc_cursor;

// Unchecked loads, for bytes that a cursor has already vouched for.
static inline uint64_t sc_load_u64(const char *at)
{
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint32_t sc_load_u32(const char *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint16_t sc_load_u16(const char *at)
{
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline sc_cursor sc_cursor_of(sc_span bytes)
{
    return (sc_cursor){bytes.data, bytes.size, false};
}

static inline sc_span sc_cursor_rest(const sc_cursor *cursor)
{
    return (sc_span){cursor->at, cursor->left};
}

static inline sc_span sc_cursor_fail(sc_cursor *cursor)
{
    cursor->overran = true;
    cursor->left = 0;
    return (sc_span){"", 0};
}

static inline sc_span sc_cursor_bytes(sc_cursor *cursor, uint64_t size)
{
    if (SC_UNLIKELY(size > cursor->left))
        return sc_cursor_fail(cursor);
    sc_span bytes = {cursor->at, (size_t)size};
    if (size)
        cursor->at += size;
    cursor->left -= (size_t)size;
    return bytes;
}

static inline void sc_cursor_skip(sc_cursor *cursor, uint64_t size)
{
    (void)sc_cursor_bytes(cursor, size);
}

// The bytes of `count` items, however large a count the input claims.
static inline sc_span sc_cursor_items(sc_cursor *cursor, uint64_t count, size_t item_size)
{
    if (SC_UNLIKELY(count > cursor->left / item_size))
        return sc_cursor_fail(cursor);
    return sc_cursor_bytes(cursor, count * item_size);
}

// Has overrun already if `offset` is past the end.
static inline sc_cursor sc_cursor_at(sc_span bytes, uint64_t offset)
{
    sc_cursor cursor = sc_cursor_of(bytes);
    sc_cursor_skip(&cursor, offset);
    return cursor;
}

// The `size` bytes at `offset`; empty unless they are all there.
static inline sc_span sc_span_part(sc_span bytes, uint64_t offset, uint64_t size)
{
    sc_cursor cursor = sc_cursor_at(bytes, offset);
    return sc_cursor_bytes(&cursor, size);
}

static inline uint64_t sc_cursor_u64(sc_cursor *cursor)
{
    sc_span bytes = sc_cursor_bytes(cursor, 8);
    return bytes.size ? sc_load_u64(bytes.data) : 0;
}

static inline uint32_t sc_cursor_u32(sc_cursor *cursor)
{
    sc_span bytes = sc_cursor_bytes(cursor, 4);
    return bytes.size ? sc_load_u32(bytes.data) : 0;
}

static inline uint16_t sc_cursor_u16(sc_cursor *cursor)
{
    sc_span bytes = sc_cursor_bytes(cursor, 2);
    return bytes.size ? sc_load_u16(bytes.data) : 0;
}

static inline uint8_t sc_cursor_u8(sc_cursor *cursor)
{
    sc_span bytes = sc_cursor_bytes(cursor, 1);
    return bytes.size ? (uint8_t)bytes.data[0] : 0;
}

// A NUL-terminated string, without the NUL.
sc_span sc_cursor_cstring(sc_cursor *cursor);
// An unsigned or a signed number of `size` bytes. More than eight count as an overrun.
uint64_t sc_cursor_uint(sc_cursor *cursor, size_t size);
int64_t sc_cursor_int(sc_cursor *cursor, size_t size);

// LEB128, which is also protobuf's varint. More than ten bytes count as an overrun.
uint64_t sc_cursor_leb(sc_cursor *cursor, bool is_signed);

static inline uint64_t sc_cursor_uleb(sc_cursor *cursor)
{
    if (SC_LIKELY(cursor->left && !(*cursor->at & 0x80)))
        return sc_cursor_u8(cursor);
    return sc_cursor_leb(cursor, false);
}

static inline int64_t sc_cursor_sleb(sc_cursor *cursor)
{
    return (int64_t)sc_cursor_leb(cursor, true);
}

#endif
