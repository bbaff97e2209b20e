// Text in a cell of comma-separated values.
#ifndef SC_OUTPUT_CSV_H
#define SC_OUTPUT_CSV_H

#include "base/buffer.h"

// Appends `text`, in quotes if asked, as RFC 4180 has them. A spreadsheet runs a cell that starts
// like a formula, even in quotes, so such text gets an apostrophe in front.
void sc_csv_add_text(sc_buffer *out, sc_span text, bool in_quotes);

// Appends text that is no cell, but that a spreadsheet will cut into some. It changes only where a
// part would be taken for a formula, or for the start of a quoted cell, which may hold one.
void sc_csv_add_prose(sc_buffer *out, sc_span text, const char *separator);

#endif
