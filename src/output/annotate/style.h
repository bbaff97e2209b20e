// How annotate writes a cost, in its summary and in the margin of a source.
#ifndef SC_OUTPUT_ANNOTATE_STYLE_H
#define SC_OUTPUT_ANNOTATE_STYLE_H

#include "base/buffer.h"
#include "output/percent.h"

typedef struct {
    bool is_old;          // As the annotate.py of 2017 to 2021.
    bool raw_period;      // Weights instead of shares.
    unsigned table_width; // 0 for no limit.
    uint64_t whole;       // What shares are of.
} sc_annotate_style;

static inline double sc_annotate_percent(const sc_annotate_style *style, uint64_t weight)
{
    return sc_percent(weight, style->whole);
}

static inline void sc_annotate_add_value(sc_buffer *out, const sc_annotate_style *style,
                                         uint64_t weight)
{
    if (style->raw_period || !style->whole)
        sc_buffer_add_decimal(out, weight);
    else
        sc_percent_add(out, sc_annotate_percent(style, weight));
}

#endif
