// What keys do. An action takes the number that its key is bound with.
#ifndef SC_BROWSE_ACTIONS_H
#define SC_BROWSE_ACTIONS_H

#include "browse/state.h"

// moving.c. A step is -1 or 1.
void sc_browse_show_view(sc_browser *browser, int view);
void sc_browse_turn_view(sc_browser *browser, int step);
void sc_browse_move_rows(sc_browser *browser, int rows);
void sc_browse_move_page(sc_browser *browser, int step);
void sc_browse_move_across(sc_browser *browser, int step);
void sc_browse_fold(sc_browser *browser, int only_closes);
void sc_browse_open_heaviest(sc_browser *browser, int unused);
void sc_browse_switch_form(sc_browser *browser, int unused);
void sc_browse_invert(sc_browser *browser, int unused);
void sc_browse_click(sc_browser *browser, size_t row, size_t column);

// entering.c
void sc_browse_go_deeper(sc_browser *browser, int unused);
void sc_browse_go_back(sc_browser *browser, int unused);
void sc_browse_annotate(sc_browser *browser, int unused);
void sc_browse_show_callers(sc_browser *browser, int unused);
void sc_browse_show_name(sc_browser *browser, int unused);
void sc_browse_copy_name(sc_browser *browser, int unused);
// The function at the cursor. If there is none it says so.
const sc_function *sc_browse_need_function(sc_browser *browser);

// finding.c
void sc_browse_start_search(sc_browser *browser, int unused);
// Makes `text` what is sought, from where the search began.
void sc_browse_search_for(sc_browser *browser, sc_span text);
// A step of 0 goes to the first match.
void sc_browse_find_next(sc_browser *browser, int step);

// narrowing.c
void sc_browse_choose(sc_browser *browser, int share_kind);
void sc_browse_choose_event(sc_browser *browser, int unused);
void sc_browse_take_choice(sc_browser *browser);
void sc_browse_toggle_library(sc_browser *browser, int unused);
void sc_browse_turn_state(sc_browser *browser, int unused);
void sc_browse_start_timing(sc_browser *browser, int unused);
// The first call sets one end of the range, and the second narrows to it.
void sc_browse_mark_time(sc_browser *browser);
void sc_browse_reshape(sc_browser *browser, int step_kind);
void sc_browse_undo(sc_browser *browser, int undoes_all);

#endif
