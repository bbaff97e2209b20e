// The columns that text fills on a terminal, whatever the locale.
#ifndef SC_BASE_TEXT_WIDTH_H
#define SC_BASE_TEXT_WIDTH_H

#include "base/span.h"

// A control character, or a byte that is not UTF-8, counts as one column.
size_t sc_text_width(sc_span text);
// The longest start, or end, that fits. A mark stays with the character that it is on.
sc_span sc_text_head(sc_span text, size_t width);
sc_span sc_text_tail(sc_span text, size_t width);

#endif
