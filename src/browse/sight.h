// What a place looks at: the rows, boxes and matches that follow from it, kept while they hold.
#ifndef SC_BROWSE_SIGHT_H
#define SC_BROWSE_SIGHT_H

#include "analysis/model/search.h"
#include "analysis/model/timeline.h"
#include "browse/annotation.h"
#include "browse/boxes.h"
#include "browse/layout.h"
#include "browse/sheet.h"

// A zeroed one is empty.
typedef struct {
    sc_timeline timeline;
    sc_search search;
    bool *matches; // By function number; NULL unless something is sought among functions.
    sc_found_nodes found;
    sc_sheet sheet;
    sc_ranked_list functions;
    sc_neighborhood neighborhood;
    sc_side neighborhood_side;
    sc_boxes boxes;
    const sc_annotation *annotation;

    // What those were made for.
    const sc_lens *lens;
    sc_view view;
    sc_direction direction;
    sc_order order;
    size_t columns;
    bool is_current;
} sc_sight;

// Drops what does not hold for the place.
void sc_sight_follow(sc_sight *sight, const sc_place *place, const sc_layout *layout);
// Makes what is missing, and brings the place's cursors within it. The lens must have the stages
// that the view needs. False if a flame graph is not whole yet.
bool sc_sight_fill(sc_sight *sight, sc_place *place, const sc_layout *layout);
void sc_sight_deinit(sc_sight *sight);

// The rows of the view's main list.
size_t sc_sight_count(const sc_sight *sight, const sc_place *place);
const sc_cost_list *sc_sight_neighbors(const sc_sight *sight, sc_pane pane);
// The function at the cursor, or NULL.
const sc_function *sc_sight_selected(const sc_sight *sight, const sc_place *place);
bool sc_sight_matches(const sc_sight *sight, const sc_function *function);

#endif
