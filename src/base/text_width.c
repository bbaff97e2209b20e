#include "base/text_width.h"

#include <utf8proc.h>

enum { FIRST_AFTER_CONTROLS = 0xa0 };

// Takes a character, or a byte that is not one, and returns the columns that it fills.
static size_t take_character(sc_span *text)
{
    utf8proc_int32_t point = (uint8_t)text->data[0];
    utf8proc_ssize_t size = point < 0x80 ? 1
                                         : utf8proc_iterate((const utf8proc_uint8_t *)text->data,
                                                            (utf8proc_ssize_t)text->size, &point);
    *text = sc_span_skip(*text, size > 0 ? (size_t)size : 1);
    return size < 0 || point < FIRST_AFTER_CONTROLS ? 1 : (size_t)utf8proc_charwidth(point);
}

size_t sc_text_width(sc_span text)
{
    size_t width = 0;
    while (text.size)
        width += take_character(&text);
    return width;
}

sc_span sc_text_head(sc_span text, size_t width)
{
    size_t size = 0;
    for (sc_span rest = text; rest.size; size = text.size - rest.size) {
        size_t taken = take_character(&rest);
        if (taken > width)
            break;
        width -= taken;
    }
    return sc_span_head(text, size);
}

sc_span sc_text_tail(sc_span text, size_t width)
{
    size_t left = sc_text_width(text);
    if (left <= width)
        return text;
    while (left > width)
        left -= take_character(&text);
    return sc_span_skip(text, sc_text_head(text, 0).size);
}
