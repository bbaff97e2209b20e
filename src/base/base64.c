#include "base/base64.h"

void sc_base64_add(sc_buffer *out, sc_span bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    SC_RESERVE(out, bytes.size / 3 * 4 + 4);
    char *at = out->items + out->count;
    for (size_t i = 0; i < bytes.size; i += 3) {
        size_t size = SC_MIN(bytes.size - i, 3);
        uint32_t group = 0;
        for (size_t byte = 0; byte < 3; byte++)
            group = group << 8 | (byte < size ? (uint8_t)bytes.data[i + byte] : 0U);
        for (size_t digit = 0; digit < 4; digit++)
            *at++ = (char)(digit <= size ? digits[group >> (18 - 6 * digit) & 63] : '=');
    }
    out->count = (size_t)(at - out->items);
}
