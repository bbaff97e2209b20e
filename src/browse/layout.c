#include "browse/layout.h"

enum { FOOT_ROWS = 2, LEAST_ROWS = 8, LEAST_COLUMNS = 30, PARTS_OF_NEIGHBORS = 3 };

sc_layout sc_layout_of(size_t columns, size_t rows, bool has_timeline, sc_view view)
{
    columns = SC_MAX(columns, LEAST_COLUMNS);
    sc_layout layout = {columns, has_timeline, columns - 2 * (size_t)SC_TIME_LABEL_WIDTH};
    layout.status_row = SC_MAX(rows, LEAST_ROWS) - FOOT_ROWS;
    layout.body.top = SC_TIMELINE_ROW + has_timeline;
    layout.body.rows = layout.status_row - layout.body.top;
    layout.list = layout.body;
    if (view != SC_VIEW_SUMMARY && view != SC_VIEW_WAITS)
        layout.list = (sc_band){layout.body.top + 1, layout.body.rows - 1};
    if (view == SC_VIEW_FUNCTIONS) {
        size_t taken = layout.list.rows / PARTS_OF_NEIGHBORS;
        layout.neighbors = (sc_band){layout.status_row - taken, taken};
        layout.list.rows -= taken + 1;
    }
    return layout;
}

const char *sc_layout_tab(sc_view view)
{
    static const char *const tabs[SC_VIEWS] = {
        " 1 Summary ", " 2 Tree ",  " 3 Inverted ", " 4 Functions ",
        " 5 Flame ",   " 6 Waits ", " 7 Source ",
    };
    return tabs[view];
}

sc_view sc_layout_tab_at(size_t column)
{
    sc_view view = 0;
    for (; view < SC_VIEWS && column >= strlen(sc_layout_tab(view)); view++)
        column -= strlen(sc_layout_tab(view));
    return view;
}
