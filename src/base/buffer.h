// Bytes being put together in memory. A zeroed buffer is empty.
#ifndef SC_BASE_BUFFER_H
#define SC_BASE_BUFFER_H

#include "base/array.h"
#include "base/span.h"

typedef SC_ARRAY(char) sc_buffer;

static inline void sc_buffer_add_bytes(sc_buffer *buffer, const void *bytes, size_t size)
{
    if (!size)
        return;
    SC_RESERVE(buffer, size);
    memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
}

static inline void sc_buffer_add(sc_buffer *buffer, sc_span bytes)
{
    sc_buffer_add_bytes(buffer, bytes.data, bytes.size);
}

static inline void sc_buffer_add_text(sc_buffer *buffer, const char *text)
{
    sc_buffer_add_bytes(buffer, text, strlen(text));
}

static inline void sc_buffer_add_char(sc_buffer *buffer, char c)
{
    SC_PUSH(buffer, c);
}

// Unsigned LEB128, which is also protobuf's varint.
static inline void sc_buffer_add_uleb(sc_buffer *buffer, uint64_t value)
{
    SC_RESERVE(buffer, 10);
    char *at = buffer->items + buffer->count;
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    buffer->count = (size_t)(at - buffer->items);
}

// Valid until the buffer next changes.
static inline sc_span sc_buffer_span(const sc_buffer *buffer)
{
    return (sc_span){buffer->items ? buffer->items : "", buffer->count};
}

void sc_buffer_repeat(sc_buffer *buffer, char c, size_t count);
void sc_buffer_add_decimal(sc_buffer *buffer, uint64_t value);
void sc_buffer_add_signed(sc_buffer *buffer, int64_t value);
// Decimal, with leading zeros up to `width` digits.
void sc_buffer_add_padded(sc_buffer *buffer, uint64_t value, size_t width);
// Lower case, without 0x.
void sc_buffer_add_hex(sc_buffer *buffer, uint64_t value);
SC_PRINTF(2, 3) void sc_buffer_printf(sc_buffer *buffer, const char *format, ...);

// The contents followed by a NUL that is not counted. Valid until the buffer next changes.
SC_NEVER_NULL const char *sc_buffer_text(sc_buffer *buffer);
void sc_buffer_deinit(sc_buffer *buffer);

#endif
