#include "output/flame/markup.h"

#include "base/utf8.h"
#include "output/screen/cells.h"

// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
static bool is_unwritable(sc_span character)
{
    unsigned char first = (unsigned char)character.data[0];
    return (first < ' ' && first != '\t' && first != '\n') ||
           sc_span_is(character, "\xef\xbf\xbe") || sc_span_is(character, "\xef\xbf\xbf");
}

void sc_markup_add(sc_buffer *out, sc_span text)
{
    while (text.size) {
        size_t size = sc_utf8_character_size(text);
        sc_span character = sc_span_head(text, size);
        if (!size || is_unwritable(character))
            sc_buffer_add_text(out, SC_REPLACEMENT_CHARACTER);
        else if (strchr("<>&\"'", text.data[0]))
            sc_buffer_printf(out, "&#%d;", text.data[0]);
        else
            sc_buffer_add(out, character);
        text = sc_span_skip(text, SC_MAX(size, 1));
    }
}

void sc_markup_add_weight(sc_buffer *out, uint64_t weight, sc_flame_unit unit)
{
    double nanoseconds = (double)weight;
    if (unit != SC_FLAME_NANOSECONDS) {
        sc_buffer_printf(out, "%s %s%s", sc_figure_of_count(weight).text,
                         unit == SC_FLAME_SAMPLES ? "sample" : "event", sc_plural(weight));
    } else if (nanoseconds >= 1e9) {
        sc_buffer_printf(out, "%.3f s", nanoseconds / 1e9);
    } else if (nanoseconds >= 1e6) {
        sc_buffer_printf(out, "%.3f ms", nanoseconds / 1e6);
    } else if (nanoseconds >= 1e3) {
        sc_buffer_printf(out, "%.3f us", nanoseconds / 1e3);
    } else {
        sc_buffer_printf(out, "%.0f ns", nanoseconds);
    }
}
