// Lines of text to scroll through, some of which lead somewhere.
#ifndef SC_BROWSE_SHEET_H
#define SC_BROWSE_SHEET_H

#include "browse/lens.h"
#include "output/screen/links.h"

// A zeroed one is empty.
typedef struct {
    sc_buffer text;
    SC_ARRAY(sc_span) lines;
    sc_links links;
} sc_sheet;

// These append what `summary` or `diff` prints, and every wait. The study needs its findings.
void sc_sheet_add_findings(sc_sheet *sheet, const sc_study *study, size_t width);
void sc_sheet_add_waits(sc_sheet *sheet, const sc_study *study, size_t width);
// Appends text as lines of that width, breaking it anywhere.
void sc_sheet_add_folded(sc_sheet *sheet, sc_span text, size_t width);

// Cuts the text into lines, without the blank ones at its start.
void sc_sheet_finish(sc_sheet *sheet);
void sc_sheet_deinit(sc_sheet *sheet);

// NULL if the line has none.
const sc_link *sc_sheet_link(const sc_sheet *sheet, size_t line);

#endif
