// A screen as runs of text, each with a place and a look. Nothing that is put on it can steer a
// terminal or reach past its line.
#ifndef SC_BROWSE_CANVAS_H
#define SC_BROWSE_CANVAS_H

#include "base/buffer.h"
#include "output/flame/flame.h"

typedef enum {
    SC_INK_PLAIN,
    SC_INK_BOLD,
    SC_INK_FAINT,
    SC_INK_BAR, // The tabs and the status.
    SC_INK_SELECTED,
    SC_INK_ACCENT,
    SC_INK_MATCH,
    SC_INK_HOT,
    SC_INK_WARM,
    SC_INK_COOL,
    SC_INK_BOX_PLAIN,
    SC_INK_BOX_MATCH,
    SC_INK_BOX_SLOWER,
    SC_INK_BOX_FASTER,
    SC_INK_BOX_KIND, // Two shades for each sc_flame_kind.
    SC_INKS = SC_INK_BOX_KIND + 2 * SC_FLAME_KINDS,
} sc_ink;

typedef struct {
    size_t row;
    size_t column;
    sc_ink ink;
    size_t start; // In the canvas's text.
    size_t size;
} sc_run;

typedef struct {
    bool is_unicode; // Otherwise only ASCII is put on it.
    bool has_color;
    SC_ARRAY(sc_run) runs; // A later one covers an earlier one.
    sc_buffer text;
    bool shows_caret; // After the last run.
} sc_canvas;

void sc_canvas_deinit(sc_canvas *canvas);

// Writes along a row, as far as `end`.
typedef struct {
    sc_canvas *canvas;
    size_t row;
    size_t column;
    size_t end;
    sc_ink cover; // Unless it is plain, it takes the place of every other ink.
} sc_pen;

static inline size_t sc_pen_room(const sc_pen *pen)
{
    return pen->end - SC_MIN(pen->end, pen->column);
}

void sc_pen_add(sc_pen *pen, sc_ink ink, sc_span text);
SC_PRINTF(3, 4) void sc_pen_printf(sc_pen *pen, sc_ink ink, const char *format, ...);
void sc_pen_add_glyph(sc_pen *pen, sc_ink ink, const char *unicode, const char *ascii);
// Fills exactly `width` columns. A name that is too long keeps its end, which says most.
void sc_pen_add_name(sc_pen *pen, sc_ink ink, sc_span name, size_t width);
void sc_pen_pad(sc_pen *pen, sc_ink ink, size_t column);

#endif
