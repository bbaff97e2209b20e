#include "base/buffer.h"

#include <stdio.h>

void sc_buffer_repeat(sc_buffer *buffer, char c, size_t count)
{
    if (!count)
        return;
    SC_RESERVE(buffer, count);
    memset(buffer->items + buffer->count, c, count);
    buffer->count += count;
}

void sc_buffer_add_padded(sc_buffer *buffer, uint64_t value, size_t width)
{
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    size_t size = sizeof digits - start;
    if (size < width)
        sc_buffer_repeat(buffer, '0', width - size);
    sc_buffer_add_bytes(buffer, digits + start, size);
}

void sc_buffer_add_decimal(sc_buffer *buffer, uint64_t value)
{
    sc_buffer_add_padded(buffer, value, 1);
}

void sc_buffer_add_signed(sc_buffer *buffer, int64_t value)
{
    if (value < 0)
        sc_buffer_add_char(buffer, '-');
    sc_buffer_add_decimal(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void sc_buffer_add_hex(sc_buffer *buffer, uint64_t value)
{
    size_t size = (sc_bit_width(value) + 3) / 4;
    SC_RESERVE(buffer, size);
    char *digits = buffer->items + buffer->count;
    buffer->count += size;
    for (; size-- > 0; value >>= 4)
        digits[size] = "0123456789abcdef"[value & 15];
}

void sc_buffer_add_uleb(sc_buffer *buffer, uint64_t value)
{
    SC_RESERVE(buffer, 10);
    for (; value >= 0x80; value >>= 7)
        buffer->items[buffer->count++] = (char)(value | 0x80);
    buffer->items[buffer->count++] = (char)value;
}

void sc_buffer_printf(sc_buffer *buffer, const char *format, ...)
{
    for (size_t room = 128;;) {
        SC_RESERVE(buffer, room);
        va_list arguments;
        va_start(arguments, format);
        int size = vsnprintf(buffer->items + buffer->count, room, format, arguments);
        va_end(arguments);
        if (size < 0)
            sc_out_of_memory();
        if ((size_t)size < room) {
            buffer->count += (size_t)size;
            return;
        }
        room = (size_t)size + 1;
    }
}

const char *sc_buffer_text(sc_buffer *buffer)
{
    SC_RESERVE(buffer, 1);
    buffer->items[buffer->count] = '\0';
    return buffer->items;
}

void sc_buffer_deinit(sc_buffer *buffer)
{
    SC_ARRAY_DEINIT(buffer);
}
