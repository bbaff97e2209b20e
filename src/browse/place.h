// Where the user is: all that going back must restore.
#ifndef SC_BROWSE_PLACE_H
#define SC_BROWSE_PLACE_H

#include "browse/lens.h"
#include "browse/outline.h"

#define SC_VIEW_WORDS "summary|tree|inverted|functions|flame|waits|source|instructions"
typedef enum {
    SC_VIEW_SUMMARY,
    SC_VIEW_TREE,
    SC_VIEW_INVERTED,
    SC_VIEW_FUNCTIONS,
    SC_VIEW_FLAME,
    SC_VIEW_WAITS,
    SC_VIEW_SOURCE,
    SC_VIEWS, // As a word, the last view with its instructions.
} sc_view;

typedef enum { SC_PANE_FUNCTIONS, SC_PANE_CALLERS, SC_PANE_CALLEES } sc_pane;

enum { SC_LONGEST_SEARCH = 1024 };

typedef struct {
    size_t cursor;
    size_t top;
    bool is_placed; // Otherwise the view chooses where to open.
} sc_scroll;

typedef struct {
    sc_lens *lens;
    sc_view view;
    sc_scroll scrolls[SC_VIEWS];
    char search[SC_LONGEST_SEARCH];
    size_t match;           // Which of a tree's matches was gone to last.
    sc_outline outlines[2]; // By direction.
    sc_order order;
    sc_pane pane;
    sc_scroll neighbor;
    sc_direction flame_direction;
    sc_branch *flame_root;
    sc_branch *flame_box;
    sc_function annotated; // It has no name until there is one.
    bool wants_instructions;

    // What to select as soon as the view has been worked out.
    sc_function wanted;
    SC_ARRAY(sc_function) wanted_path; // The innermost first.
} sc_place;

sc_place sc_place_copy(const sc_place *place);
void sc_place_deinit(sc_place *place);

static inline bool sc_place_has_outline(const sc_place *place)
{
    return place->view == SC_VIEW_TREE || place->view == SC_VIEW_INVERTED;
}

static inline bool sc_place_has_tree(const sc_place *place)
{
    return sc_place_has_outline(place) || place->view == SC_VIEW_FLAME;
}

sc_direction sc_place_direction(const sc_place *place);
// Selects the same path as soon as there is a tree, which may be another.
void sc_place_want(sc_place *place, const sc_branch *branch);
// Selects one of the lens's functions in the view: in a tree, where it is heaviest.
void sc_place_seek(sc_place *place, const sc_function *function);
// The rest need a view with a tree, of a lens that has been studied.
SC_NEVER_NULL sc_branches *sc_place_tree(const sc_place *place);
SC_NEVER_NULL sc_branch *sc_place_branch(const sc_place *place);
void sc_place_select(sc_place *place, sc_branch *branch);

// Moves the top as little as brings the cursor among `rows` of `count`.
void sc_scroll_settle(sc_scroll *scroll, size_t count, size_t rows);
// Goes to a row, and puts it in the middle if it is out of sight.
void sc_scroll_jump(sc_scroll *scroll, size_t row, size_t rows);

#endif
