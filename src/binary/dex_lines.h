// The source lines of a standard dex image.
#ifndef SC_BINARY_DEX_LINES_H
#define SC_BINARY_DEX_LINES_H

#include "binary/dex.h"

// It holds from its address up to the next.
typedef struct {
    uint64_t address;
    uint32_t line;
    sc_span file; // Without folders; empty if it was stripped.
} sc_dex_line;

typedef SC_ARRAY(sc_dex_line) sc_dex_lines;

// Fills an empty list, in order of address. It stays empty if the method's table is missing or
// damaged, or the image is compact.
void sc_dex_read_lines(const sc_dex *dex, const sc_dex_method *method, sc_dex_lines *out);

// Kotlin numbers the code of inline functions beyond the end of the file. This gives the line of
// the call for such a line, and any other as it is.
uint32_t sc_dex_line_of_inline_call(const sc_dex *dex, const sc_dex_method *method, uint32_t line);

// The note that R8 leaves in a release build, whose lines only the mapping can interpret. It is
// JSON, and empty in any other image.
sc_span sc_dex_r8_marker(const sc_dex *dex);

#endif
