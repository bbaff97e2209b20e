#include "base/utf8.h"

#include <utf8proc.h>

enum { DELETE = 0x7f, C1_LEAD = 0xc2, C1_FIRST = 0x80, C1_LAST = 0x9f };

size_t sc_utf8_character_size(sc_span text)
{
    if (!text.size)
        return 0;
    if ((uint8_t)text.data[0] < 0x80)
        return 1;
    utf8proc_int32_t point;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &point);
    return (size_t)SC_MAX(size, 0);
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
