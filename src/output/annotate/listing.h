// One function's source or instructions, with their costs, as annotate prints it.
#ifndef SC_OUTPUT_ANNOTATE_LISTING_H
#define SC_OUTPUT_ANNOTATE_LISTING_H

#include "analysis/source/listings.h"
#include "binary/disassembly.h"
#include "output/annotate/screen.h"

void sc_annotate_show_source(const sc_annotate_screen *screen, const sc_listing *listing);
// `code` is that of the listing's symbols.
void sc_annotate_show_instructions(const sc_annotate_screen *screen, const sc_listing *listing,
                                   const sc_disassembly *code, const sc_session *session,
                                   sc_source_files *files);

#endif
