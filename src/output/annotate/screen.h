// What annotate prints for a person: the hottest lines, and the listings of functions.
#ifndef SC_OUTPUT_ANNOTATE_SCREEN_H
#define SC_OUTPUT_ANNOTATE_SCREEN_H

#include "analysis/source/costs.h"
#include "analysis/source/listings.h"
#include "binary/disassembly.h"
#include "output/annotate/style.h"
#include "samples/session.h"

typedef struct {
    sc_annotate_style style;
    bool has_color;
    sc_buffer *out;
} sc_annotate_screen;

// The hottest of what has no lines, and then the hottest lines.
void sc_annotate_show_rankings(const sc_annotate_screen *screen, const sc_source_costs *costs);

void sc_annotate_show_source(const sc_annotate_screen *screen, const sc_listing *listing);
// `code` is that of the listing's symbols.
void sc_annotate_show_instructions(const sc_annotate_screen *screen, const sc_listing *listing,
                                   const sc_disassembly *code, const sc_session *session,
                                   sc_source_files *files);

#endif
