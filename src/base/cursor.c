#include "base/cursor.h"

sc_span sc_cursor_cstring(sc_cursor *cursor)
{
    sc_span text = sc_span_until_nul(sc_cursor_rest(cursor));
    if (text.size == cursor->left)
        return sc_cursor_fail(cursor);
    sc_cursor_skip(cursor, text.size + 1);
    return text;
}

static uint64_t read_leb(sc_cursor *cursor, bool is_signed)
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

uint64_t sc_cursor_uleb(sc_cursor *cursor)
{
    return read_leb(cursor, false);
}

int64_t sc_cursor_sleb(sc_cursor *cursor)
{
    return (int64_t)read_leb(cursor, true);
}
