#include "output/screen/text.h"

#include "base/text_width.h"
#include "base/utf8.h"

#define ELLIPSIS ".."

enum {
    PIPED_WIDTH = 120,
    HANGING_INDENT = 2,
    ELLIPSIS_WIDTH = sizeof ELLIPSIS - 1,
};

size_t sc_screen_width(unsigned terminal_width)
{
    return terminal_width ? terminal_width : PIPED_WIDTH;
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
    bool fits = sc_text_width(line) <= width;
    sc_buffer_add(out, fits ? line : sc_text_head(line, width - SC_MIN(width, ELLIPSIS_WIDTH)));
    sc_buffer_add_text(out, fits ? "\n" : ELLIPSIS "\n");
    free(printable);
}

void sc_screen_add_paragraph(sc_buffer *out, sc_span text, size_t width)
{
    sc_buffer line = {0};
    for (sc_span word; (word = sc_span_next_word(&text)).size;) {
        if (line.count && sc_text_width(sc_buffer_span(&line)) + sc_text_width(word) > width) {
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
    if (sc_text_width(text) > width) {
        size_t indent = SC_MIN(strspn(text.data, " "), width / 2);
        sc_buffer_repeat(line, ' ', indent);
        sc_buffer_add_text(line, ELLIPSIS);
        width -= indent + ELLIPSIS_WIDTH;
        text = sc_text_tail(text, width);
    }
    sc_buffer_add(line, text);
    sc_buffer_repeat(line, ' ', width - sc_text_width(text));
}
