// Text for the HTML and SVG of a flame graph.
#ifndef SC_OUTPUT_FLAME_MARKUP_H
#define SC_OUTPUT_FLAME_MARKUP_H

#include "base/buffer.h"
#include "output/flame/flame.h"

// Appends any bytes as valid text, safe in an element or a quoted attribute of HTML and of XML.
void sc_markup_add(sc_buffer *out, sc_span text);

// As "1,234 events" or "1.234 ms".
void sc_markup_add_weight(sc_buffer *out, uint64_t weight, sc_flame_unit unit);

#endif
