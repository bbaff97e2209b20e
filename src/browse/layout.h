// Which rows and columns of the screen hold what. Drawing and the mouse both go by it.
#ifndef SC_BROWSE_LAYOUT_H
#define SC_BROWSE_LAYOUT_H

#include "browse/place.h"

enum { SC_TABS_ROW, SC_TIMELINE_ROW };
enum { SC_TIME_LABEL_WIDTH = 10 }; // At each end of the timeline.

typedef struct {
    size_t top;
    size_t rows;
} sc_band;

typedef struct {
    size_t columns;
    bool has_timeline;
    size_t buckets;
    sc_band body;      // All between the timeline and the status.
    sc_band list;      // What scrolls: below a row of titles, where the view has one.
    sc_band neighbors; // The callers on the left and the callees on the right, below their titles.
    size_t status_row; // The row after it has hints, messages and what is being typed.
} sc_layout;

sc_layout sc_layout_of(size_t columns, size_t rows, bool has_timeline, sc_view view);

// Tabs stand side by side, from the left edge.
const char *sc_layout_tab(sc_view view);
// SC_VIEWS if there is none.
sc_view sc_layout_tab_at(size_t column);

#endif
