// Text in a cell of comma-separated values.
#ifndef SC_OUTPUT_CSV_H
#define SC_OUTPUT_CSV_H

#include "base/buffer.h"

// Appends `text`, in quotes if asked, as RFC 4180 has them. A spreadsheet runs a cell that starts
// like a formula, even in quotes, so such text gets an apostrophe in front.
void sc_csv_add_text(sc_buffer *out, sc_span text, bool in_quotes);

#endif
