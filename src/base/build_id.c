#include "base/build_id.h"

sc_build_id sc_build_id_of(sc_span bytes)
{
    sc_build_id id = {0};
    if (bytes.size)
        memcpy(id.bytes, bytes.data, SC_MIN(bytes.size, sizeof id.bytes));
    return id;
}

bool sc_build_id_equal(const sc_build_id *a, const sc_build_id *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

bool sc_build_id_is_set(const sc_build_id *id)
{
    return !sc_build_id_equal(id, &(sc_build_id){0});
}

sc_build_id_text sc_build_id_format(const sc_build_id *id)
{
    static const char digits[] = "0123456789abcdef";
    sc_build_id_text text = {0};
    for (size_t i = 0; i < sizeof id->bytes; i++) {
        text.hex[2 * i] = digits[id->bytes[i] >> 4];
        text.hex[2 * i + 1] = digits[id->bytes[i] & 15];
    }
    return text;
}

sc_build_id_text sc_build_id_format_unpadded(const sc_build_id *id)
{
    sc_build_id_text text = sc_build_id_format(id);
    for (size_t digits = 32; digits >= 16; digits /= 2)
        if (strspn(text.hex + digits, "0") == strlen(text.hex + digits))
            text.hex[digits] = '\0';
    return text;
}
