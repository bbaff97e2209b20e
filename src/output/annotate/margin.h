// A copy of a source file with costs in a comment before its lines.
#ifndef SC_OUTPUT_ANNOTATE_MARGIN_H
#define SC_OUTPUT_ANNOTATE_MARGIN_H

#include "analysis/source/costs.h"
#include "output/annotate/style.h"

void sc_annotate_add_source(const sc_file_costs *file, const sc_annotate_style *style,
                            sc_buffer *out);

#endif
