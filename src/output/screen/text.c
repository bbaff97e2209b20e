#include "output/screen/text.h"

#include "base/utf8.h"

#define ELLIPSIS ".."

enum {
    PIPED_WIDTH = 120,
    HANGING_INDENT = 2,
    ELLIPSIS_WIDTH = sizeof ELLIPSIS - 1,
    FIRST_WIDE_LEAD = 0xe3, // From U+3000 on, most characters take two columns.
};

size_t sc_screen_width(unsigned terminal_width)
{
    return terminal_width ? terminal_width : PIPED_WIDTH;
}

// Takes a character, or a byte that is not one, and returns the columns that it fills.
static size_t take_character(sc_span *text)
{
    size_t size = sc_utf8_character_size(*text);
    bool is_wide = size && (uint8_t)text->data[0] >= FIRST_WIDE_LEAD;
    *text = sc_span_skip(*text, SC_MAX(size, 1));
    return is_wide ? 2 : 1;
}

size_t sc_screen_width_of(sc_span text)
{
    size_t width = 0;
    while (text.size)
        width += take_character(&text);
    return width;
}

static sc_span head_within(sc_span text, size_t width)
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

static sc_span tail_within(sc_span text, size_t width)
{
    for (size_t left = sc_screen_width_of(text); left > width;)
        left -= take_character(&text);
    return text;
}

char *sc_screen_printable(sc_span text)
{
    sc_buffer copy = {0};
    sc_utf8_add_printable(&copy, text);
    sc_buffer_add_char(&copy, '\0');
    return copy.items;
}

void sc_screen_add_line(sc_buffer *out, sc_span text, size_t width)
{
    char *printable = sc_screen_printable(text);
    sc_span line = sc_span_of(printable);
    while (sc_span_ends_with(line, " "))
        line.size--;
    bool fits = sc_screen_width_of(line) <= width;
    sc_buffer_add(out, fits ? line : head_within(line, width - SC_MIN(width, ELLIPSIS_WIDTH)));
    sc_buffer_add_text(out, fits ? "\n" : ELLIPSIS "\n");
    free(printable);
}

void sc_screen_add_paragraph(sc_buffer *out, sc_span text, size_t width)
{
    sc_buffer line = {0};
    for (sc_span word; (word = sc_span_next_word(&text)).size;) {
        if (line.count &&
            sc_screen_width_of(sc_buffer_span(&line)) + sc_screen_width_of(word) > width) {
            sc_screen_add_line(out, sc_buffer_span(&line), width);
            line.count = 0;
            sc_buffer_repeat(&line, ' ', HANGING_INDENT);
        }
        sc_buffer_add(&line, word);
        sc_buffer_add_char(&line, ' ');
    }
    sc_screen_add_line(out, sc_buffer_span(&line), width);
    sc_buffer_deinit(&line);
}

void sc_screen_add_fitted(sc_buffer *line, sc_span text, size_t width)
{
    if (sc_screen_width_of(text) > width) {
        size_t indent = SC_MIN(strspn(text.data, " "), width / 2);
        sc_buffer_repeat(line, ' ', indent);
        sc_buffer_add_text(line, ELLIPSIS);
        width -= indent + ELLIPSIS_WIDTH;
        text = tail_within(text, width);
    }
    sc_buffer_add(line, text);
    sc_buffer_repeat(line, ' ', width - sc_screen_width_of(text));
}
