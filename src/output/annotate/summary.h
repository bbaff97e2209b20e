// The file `summary`: the cost of every binary, source file, function and line.
#ifndef SC_OUTPUT_ANNOTATE_SUMMARY_H
#define SC_OUTPUT_ANNOTATE_SUMMARY_H

#include "analysis/source/costs.h"
#include "output/annotate/style.h"

void sc_annotate_add_summary(const sc_source_costs *costs, const sc_annotate_style *style,
                             sc_buffer *out);

#endif
