#include "base/protobuf.h"

#include "base/utf8.h"

enum { VARINT = 0, FIXED_64 = 1, SIZED = 2, FIXED_32 = 5 };

bool sc_proto_next(sc_cursor *message, sc_proto_field *out)
{
    if (!message->left)
        return false;
    uint64_t tag = sc_cursor_uleb(message);
    *out = (sc_proto_field){.number = tag >> 3, .bytes = {"", 0}};
    switch (tag & 7) {
    case VARINT:
        out->value = sc_cursor_uleb(message);
        break;
    case FIXED_64:
        out->value = sc_cursor_u64(message);
        break;
    case SIZED:
        out->bytes = sc_cursor_bytes(message, sc_cursor_uleb(message));
        break;
    case FIXED_32:
        out->value = sc_cursor_u32(message);
        break;
    default:
        sc_cursor_fail(message);
    }
    if (!out->number)
        sc_cursor_fail(message);
    return !message->overran;
}

void sc_proto_add_number(sc_buffer *out, unsigned field, uint64_t value)
{
    sc_buffer_add_uleb(out, field << 3 | VARINT);
    sc_buffer_add_uleb(out, value);
}

void sc_proto_add_string(sc_buffer *out, unsigned field, sc_span text)
{
    size_t begun = sc_proto_begin(out, field);
    sc_utf8_add(out, text);
    sc_proto_end(out, begun);
}

// Leaves one byte for the size, which is enough for most messages.
size_t sc_proto_begin(sc_buffer *out, unsigned field)
{
    sc_buffer_add_uleb(out, field << 3 | SIZED);
    sc_buffer_add_char(out, 0);
    return out->count;
}

void sc_proto_end(sc_buffer *out, size_t begun)
{
    size_t size = out->count - begun;
    size_t extra_bytes = (sc_bit_width(size) - 1) / 7;
    if (extra_bytes) {
        SC_RESERVE(out, extra_bytes);
        memmove(out->items + begun + extra_bytes, out->items + begun, size);
        out->count += extra_bytes;
    }
    char *at = out->items + begun - 1;
    for (; size >= 0x80; size >>= 7)
        *at++ = (char)(size | 0x80);
    *at = (char)size;
}
