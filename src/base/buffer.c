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

// Without a loop, whose end could not be predicted.
static size_t count_digits(uint64_t value)
{
    static const uint64_t least[] = {0,
                                     10,
                                     100,
                                     1000,
                                     10000,
                                     100000,
                                     1000000,
                                     10000000,
                                     100000000,
                                     1000000000,
                                     10000000000,
                                     100000000000,
                                     1000000000000,
                                     10000000000000,
                                     100000000000000,
                                     1000000000000000,
                                     10000000000000000,
                                     100000000000000000,
                                     1000000000000000000,
                                     10000000000000000000U};
    size_t about = sc_bit_width(value) * 1233 / 4096; // The ratio is that of log 2 to log 10.
    return about + (value >= least[about]);
}

void sc_buffer_add_padded(sc_buffer *buffer, uint64_t value, size_t width)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    size_t size = SC_MAX(count_digits(value), width);
    SC_RESERVE(buffer, size);
    char *digits = buffer->items + buffer->count;
    buffer->count += size;
    for (; size >= 2; size -= 2, value /= 100)
        memcpy(digits + size - 2, pairs + 2 * (value % 100), 2);
    if (size)
        *digits = (char)('0' + value);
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
