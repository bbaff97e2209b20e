// The tables of the hottest code that annotate ends by printing.
#ifndef SC_OUTPUT_ANNOTATE_RANKINGS_H
#define SC_OUTPUT_ANNOTATE_RANKINGS_H

#include "analysis/source/costs.h"
#include "output/annotate/screen.h"

// The hottest of what has no lines, and then the hottest lines.
void sc_annotate_show_rankings(const sc_annotate_screen *screen, const sc_source_costs *costs);

#endif
