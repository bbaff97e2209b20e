// Breaks text into lines where Python's textwrap would. Widths are in columns.
#ifndef SC_OUTPUT_ANNOTATE_WRAP_H
#define SC_OUTPUT_ANNOTATE_WRAP_H

#include "base/span.h"

// Start with the text and zeros.
typedef struct {
    sc_span text;
    size_t at;       // What has been taken.
    size_t word_end; // Of the word or the run of spaces that `at` is in.
} sc_wrapper;

// The next line, which is empty once the text is used up. `width` is at least 1.
sc_span sc_wrap_next(sc_wrapper *wrapper, size_t width);

#endif
