#include "base/base64.h"

static inline void encode_group(const uint8_t bytes[3], char out[4])
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t group = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
    out[0] = digits[group >> 18];
    out[1] = digits[group >> 12 & 63];
    out[2] = digits[group >> 6 & 63];
    out[3] = digits[group & 63];
}

void sc_base64_add(sc_buffer *out, sc_span bytes)
{
    SC_RESERVE(out, bytes.size / 3 * 4 + 4);
    char *at = out->items + out->count;
    out->count += (bytes.size + 2) / 3 * 4;
    for (; bytes.size >= 3; bytes = sc_span_skip(bytes, 3), at += 4)
        encode_group((const uint8_t *)bytes.data, at);
    if (!bytes.size)
        return;
    uint8_t last[3] = {0};
    encode_group(memcpy(last, bytes.data, bytes.size), at);
    memset(at + 1 + bytes.size, '=', 3 - bytes.size);
}
