// The lines that annotate prints for a person: a cost in two columns, and then text.
#ifndef SC_OUTPUT_ANNOTATE_SCREEN_H
#define SC_OUTPUT_ANNOTATE_SCREEN_H

#include "analysis/source/files.h"
#include "analysis/source/ledger.h"
#include "output/annotate/style.h"
#include "symbols/positions.h"

typedef struct {
    sc_annotate_style style;
    bool has_color;
    sc_buffer *out;
} sc_annotate_screen;

#define SC_LOOK_BOLD "\x1b[1m"
#define SC_LOOK_FAINT "\x1b[2m"

// A look lasts until the end of the line, and is left out where there is no colour.
void sc_annotate_set_look(const sc_annotate_screen *screen, const char *look);

// A whole line: "Self", "Total" and `last`.
void sc_annotate_add_column_titles(const sc_annotate_screen *screen, const char *last);
// Starts a line with its cost, in a colour for how hot it is.
void sc_annotate_start_row(const sc_annotate_screen *screen, sc_cost cost);
void sc_annotate_end_line(const sc_annotate_screen *screen);
// A line for each reason that generated or Java code has none, with its cost.
void sc_annotate_add_unplaced(const sc_annotate_screen *screen, const sc_cost *by_outcome);

// Tabs become spaces, and other control characters are spelled out.
void sc_annotate_add_text(const sc_annotate_screen *screen, sc_span text);
void sc_annotate_add_short_name(const sc_annotate_screen *screen, const sc_name *name);
// "file.c:12".
void sc_annotate_add_place(const sc_annotate_screen *screen, const sc_source_file *file,
                           uint32_t line);

#endif
