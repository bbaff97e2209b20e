#include "base/cursor.h"

sc_span sc_cursor_cstring(sc_cursor *cursor)
{
    sc_span text = sc_span_until_nul(sc_cursor_rest(cursor));
    if (text.size == cursor->left)
        return sc_cursor_fail(cursor);
    sc_cursor_skip(cursor, text.size + 1);
    return text;
}

uint64_t sc_cursor_uint(sc_cursor *cursor, size_t size)
{
    if (size == 4)
        return sc_cursor_u32(cursor);
    if (size == 8)
        return sc_cursor_u64(cursor);
    sc_span bytes = size < 8 ? sc_cursor_bytes(cursor, size) : sc_cursor_fail(cursor);
    uint64_t value = 0;
    for (size_t i = bytes.size; i--;)
        value = value << 8 | (uint8_t)bytes.data[i];
    return value;
}

int64_t sc_cursor_int(sc_cursor *cursor, size_t size)
{
    uint64_t value = sc_cursor_uint(cursor, size);
    uint64_t sign = value ? (uint64_t)1 << (8 * size - 1) : 0;
    return (int64_t)((value ^ sign) - sign);
}

uint64_t sc_cursor_leb(sc_cursor *cursor, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = sc_cursor_u8(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte & 0x80)
            continue;
        if (is_signed && (byte & 0x40) && shift + 7 < 64)
            value |= UINT64_MAX << (shift + 7);
        return cursor->overran ? 0 : value;
    }
    sc_cursor_fail(cursor);
    return 0;
}
