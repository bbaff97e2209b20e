// The lines of a file that a person typed or saved. A byte order mark, CRLF, blank lines, spaces
// around a line and a missing final newline make no difference.
#ifndef SC_BASE_LINES_H
#define SC_BASE_LINES_H

#include "base/span.h"

typedef struct {
    sc_span rest;
    size_t number; // Of the line last returned, from 1.
    char ending;   // CR in a text that has no LF.
} sc_lines;

sc_lines sc_lines_of(sc_span text);
// Takes off the first `size` bytes and the rest of their last line. Those count from 1 by
// themselves.
sc_lines sc_lines_take(sc_lines *lines, size_t size);
// Yields the next line that is not blank, trimmed.
bool sc_lines_next(sc_lines *lines, sc_span *out);

#endif
