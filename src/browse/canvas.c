#include "browse/canvas.h"

#include "base/text_width.h"
#include "base/utf8.h"
#include "output/screen/text.h"

enum { NARROWEST_CUT_NAME = 5 };

void sc_canvas_deinit(sc_canvas *canvas)
{
    SC_ARRAY_DEINIT(&canvas->runs);
    sc_buffer_deinit(&canvas->text);
}

// To be freed.
static char *make_safe(sc_span text)
{
    sc_buffer valid = {0};
    sc_utf8_add(&valid, text);
    char *safe = sc_screen_printable(sc_buffer_span(&valid));
    sc_buffer_deinit(&valid);
    return safe;
}

// A question mark for each column, so that what follows stays in its place.
static void add_as_ascii(sc_buffer *out, sc_span text)
{
    while (text.size) {
        sc_span character = sc_span_head(text, sc_utf8_character_size(text));
        sc_buffer_repeat(out, (char)(character.size == 1 ? *text.data : '?'),
                         sc_text_width(character));
        text = sc_span_skip(text, character.size);
    }
}

void sc_pen_add(sc_pen *pen, sc_ink ink, sc_span text)
{
    sc_canvas *canvas = pen->canvas;
    char *safe = make_safe(text);
    text = sc_text_head(sc_span_of(safe), sc_pen_room(pen));
    sc_run run = {pen->row, pen->column, pen->cover ? pen->cover : ink, canvas->text.count};
    if (canvas->is_unicode)
        sc_buffer_add(&canvas->text, text);
    else
        add_as_ascii(&canvas->text, text);
    run.size = canvas->text.count - run.start;
    if (run.size)
        SC_PUSH(&canvas->runs, run);
    pen->column += sc_text_width(text);
    free(safe);
}

void sc_pen_printf(sc_pen *pen, sc_ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_vformat(format, arguments);
    va_end(arguments);
    sc_pen_add(pen, ink, sc_span_of(text));
    free(text);
}

void sc_pen_add_glyph(sc_pen *pen, sc_ink ink, const char *unicode, const char *ascii)
{
    sc_pen_add(pen, ink, sc_span_of(pen->canvas->is_unicode ? unicode : ascii));
}

void sc_pen_add_name(sc_pen *pen, sc_ink ink, sc_span name, size_t width)
{
    width = SC_MIN(width, sc_pen_room(pen));
    char *safe = make_safe(name);
    sc_buffer fitted = {0};
    if (width >= NARROWEST_CUT_NAME)
        sc_screen_add_fitted(&fitted, sc_span_trim(sc_span_of(safe)), width);
    else
        sc_buffer_add(&fitted, sc_text_head(sc_span_of(safe), width));
    size_t end = pen->column + width;
    sc_span text = sc_buffer_span(&fitted);
    sc_pen_add(pen, ink, ink == SC_INK_MATCH ? sc_span_trim(text) : text);
    sc_pen_pad(pen, ink == SC_INK_MATCH ? SC_INK_PLAIN : ink, end);
    sc_buffer_deinit(&fitted);
    free(safe);
}

void sc_pen_pad(sc_pen *pen, sc_ink ink, size_t column)
{
    column = SC_MIN(column, pen->end);
    if (column > pen->column)
        sc_pen_printf(pen, ink, "%*s", (int)(column - pen->column), "");
}
