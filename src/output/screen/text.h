// Fitting text to the columns of a screen.
#ifndef SC_OUTPUT_SCREEN_TEXT_H
#define SC_OUTPUT_SCREEN_TEXT_H

#include "base/buffer.h"

// The width to fill on a terminal with this many columns, or on none if that is 0.
size_t sc_screen_width(unsigned terminal_width);

// A copy with its control characters spelled out, to be freed.
SC_NEVER_NULL char *sc_screen_printable(sc_span text);

// Appends printable, terminated text in exactly `width` columns. If it is too long it keeps its
// indentation and its end, which in a name says most.
void sc_screen_add_fitted(sc_buffer *line, sc_span text, size_t width);

// These two spell out control characters.
// Appends one line, cutting off what does not fit.
void sc_screen_add_line(sc_buffer *out, sc_span text, size_t width);
// Appends as many lines as it takes, the later ones indented.
void sc_screen_add_paragraph(sc_buffer *out, sc_span text, size_t width);

#endif
