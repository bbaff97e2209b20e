#include "base/utf8.h"

enum { DELETE = 0x7f, C1_LEAD = 0xc2, C1_FIRST = 0x80, C1_LAST = 0x9f };

size_t sc_utf8_character_size(sc_span text)
{
    if (!text.size)
        return 0;
    const uint8_t *bytes = (const uint8_t *)text.data;
    if (bytes[0] < 0x80)
        return 1;
    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || size > text.size)
        return 0;
    uint32_t point = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3f);
    }
    static const uint32_t least_for_size[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point >= least_for_size[size] && point <= 0x10ffff && !surrogate ? size : 0;
}

void sc_utf8_add(sc_buffer *out, sc_span text)
{
    size_t valid = 0;
    while (valid < text.size) {
        size_t size = sc_utf8_character_size(sc_span_skip(text, valid));
        valid += size;
        if (!size) {
            sc_buffer_add(out, sc_span_head(text, valid));
            sc_buffer_add_text(out, SC_REPLACEMENT_CHARACTER);
            text = sc_span_skip(text, valid + 1);
            valid = 0;
        }
    }
    sc_buffer_add(out, text);
}

void sc_utf8_add_printable(sc_buffer *out, sc_span text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char following = i + 1 < text.size ? bytes[i + 1] : 0;
        if (bytes[i] == '\n')
            sc_buffer_add_text(out, "\\n");
        else if (bytes[i] < ' ' || bytes[i] == DELETE)
            sc_buffer_printf(out, "\\x%02x", bytes[i]);
        else if (bytes[i] == C1_LEAD && following >= C1_FIRST && following <= C1_LAST)
            sc_buffer_printf(out, "\\u%04x", bytes[++i]);
        else
            sc_buffer_add_char(out, text.data[i]);
    }
}

void sc_utf8_add_printable_lines(sc_buffer *out, sc_span text)
{
    while (text.size) {
        size_t size = 0;
        while (size < text.size && text.data[size] != '\n' && text.data[size] != '\t')
            size++;
        sc_utf8_add_printable(out, sc_span_head(text, size));
        sc_buffer_add(out, sc_span_head(sc_span_skip(text, size), 1));
        text = sc_span_skip(text, size + 1);
    }
}
