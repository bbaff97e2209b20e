// Shares as percentages.
#ifndef SC_OUTPUT_PERCENT_H
#define SC_OUTPUT_PERCENT_H

#include "base/buffer.h"

static inline double sc_percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

// The same bytes as printf's "%.2f%%", about ten times as fast.
void sc_percent_add(sc_buffer *out, double percent);

#endif
