#include "browse/sight.h"

#include "platform/clock.h"

enum { FLAME_BUDGET_MS = 15 };

static void drop_view(sc_sight *sight)
{
    SC_ARRAY_DEINIT(&sight->found.nodes);
    sc_sheet_deinit(&sight->sheet);
    SC_ARRAY_DEINIT(&sight->functions);
    SC_ARRAY_DEINIT(&sight->boxes);
    sight->is_current = false;
}

static void drop_search(sc_sight *sight)
{
    sc_search_deinit(&sight->search);
    free(sight->matches);
    sight->matches = NULL;
    drop_view(sight);
}

void sc_sight_deinit(sc_sight *sight)
{
    drop_search(sight);
    SC_ARRAY_DEINIT(&sight->timeline.weights);
    sc_neighborhood_deinit(&sight->neighborhood);
    *sight = (sc_sight){0};
}

void sc_sight_follow(sc_sight *sight, const sc_place *place, const sc_layout *layout)
{
    if (sight->lens != place->lens || sight->columns != layout->columns)
        sc_sight_deinit(sight);
    if (!sight->search.text || strcmp(sight->search.text, place->search) != 0) {
        drop_search(sight);
        sight->search = sc_search_for(place->search);
    }
    if (sight->view != place->view || sight->order != place->order ||
        sight->direction != sc_place_direction(place))
        drop_view(sight);
    sight->lens = place->lens;
    sight->columns = layout->columns;
    sight->view = place->view;
    sight->order = place->order;
    sight->direction = sc_place_direction(place);
}

bool sc_sight_matches(const sc_sight *sight, const sc_function *function)
{
    return function && sight->matches &&
           sight->matches[function - sight->lens->study.functions->list.items];
}

static void make_view(sc_sight *sight, const sc_place *place)
{
    const sc_study *study = &place->lens->study;
    bool lists_functions = place->view == SC_VIEW_FUNCTIONS;
    if (*place->search && !sight->matches && (lists_functions || sc_place_has_tree(place)))
        sight->matches = sc_search_functions(&sight->search, study->functions);
    if (sight->matches && sc_place_has_tree(place))
        sight->found = sc_search_tree(sight->matches, study->functions, sight->direction,
                                      &study->slices[SC_NOW].stacks);
    for (size_t i = 0; lists_functions && i < study->ranking.orders[place->order].count; i++) {
        const sc_ranked *row = study->ranking.orders[place->order].items[i];
        if (!sight->matches || sc_sight_matches(sight, row->function))
            SC_PUSH(&sight->functions, row);
    }
    if (place->view == SC_VIEW_SUMMARY)
        sc_sheet_add_findings(&sight->sheet, study, sight->columns);
    if (place->view == SC_VIEW_WAITS)
        sc_sheet_add_waits(&sight->sheet, study, sight->columns);
    sc_sheet_finish(&sight->sheet);
    sight->is_current = true;
}

static void place_in_tree(sc_place *place)
{
    sc_branches *tree = sc_place_tree(place);
    sc_branch *branch = tree->all.items[0];
    sc_outline *outline = &place->outlines[tree->direction];
    if (sc_place_has_outline(place) && !outline->count) {
        sc_outline_start(outline, tree, branch);
        place->scrolls[place->view].cursor = outline->count > 1;
    }
    if (place->view == SC_VIEW_FLAME && !place->flame_root)
        place->flame_root = place->flame_box = branch;
    while (place->wanted_path.count) {
        sc_branch *child =
            sc_branch_child(tree, branch, &place->wanted_path.items[--place->wanted_path.count]);
        branch = child ? child : branch; // A step may have taken that frame out.
    }
    if (branch->parent)
        sc_place_select(place, branch);
}

// Zooms as little as it takes for the selected branch to have a box.
static bool fill_flame(sc_sight *sight, sc_place *place, const sc_layout *layout)
{
    sc_branches *tree = sc_place_tree(place);
    sc_branch *box = place->flame_box;
    if (sc_branch_ancestor(box, place->flame_root->level) != place->flame_root)
        place->flame_root = box->level < place->flame_root->level ? box : tree->all.items[0];
    while (!sc_boxes_can_show(place->flame_root, box, layout->columns))
        place->flame_root = sc_branch_ancestor(box, place->flame_root->level + 1);
    sc_scroll *scroll = &place->scrolls[SC_VIEW_FLAME];
    scroll->cursor = box->level - place->flame_root->level;
    sc_scroll_settle(scroll, SIZE_MAX, layout->list.rows);
    return sc_boxes_lay_out(&sight->boxes, tree, place->flame_root, layout->columns,
                            scroll->top + layout->list.rows + 1, sc_clock_ms() + FLAME_BUDGET_MS);
}

static void place_in_list(const sc_sight *sight, sc_place *place, size_t rows)
{
    sc_scroll *scroll = &place->scrolls[place->view];
    if (place->view == SC_VIEW_FUNCTIONS && place->wanted.name) {
        *scroll = (sc_scroll){0};
        for (size_t i = 0; i < sight->functions.count; i++)
            if (sight->functions.items[i]->function->name == place->wanted.name &&
                sight->functions.items[i]->function->library == place->wanted.library)
                sc_scroll_jump(scroll, i, rows);
        place->wanted.name = NULL;
    }
    if (!scroll->is_placed && sight->sheet.links.count)
        scroll->cursor = sight->sheet.links.items[0].line;
    if (!scroll->is_placed && sight->annotation && sight->annotation->hot_rows.count)
        sc_scroll_jump(scroll, sight->annotation->hot_rows.items[0], rows);
    sc_scroll_settle(scroll, sc_sight_count(sight, place), rows);
}

static void fill_neighbors(sc_sight *sight, sc_place *place, size_t rows)
{
    const sc_study *study = &place->lens->study;
    size_t cursor = place->scrolls[SC_VIEW_FUNCTIONS].cursor;
    const sc_ranked *row = sight->functions.count ? sight->functions.items[cursor] : NULL;
    if (!row || row->function != sight->neighborhood.cost.function) {
        sc_neighborhood_deinit(&sight->neighborhood);
        sight->neighborhood.cost.function = NULL;
        bool is_gone = row && row->change && row->change->total.after <= 0;
        sight->neighborhood_side = is_gone ? SC_BEFORE : SC_NOW;
        if (row)
            sight->neighborhood = sc_neighborhood_of(
                study->functions, &study->slices[sight->neighborhood_side].stacks, row->function);
    }
    if (place->pane && !sc_sight_neighbors(sight, place->pane)->count)
        place->pane = SC_PANE_FUNCTIONS;
    sc_scroll_settle(&place->neighbor, sc_sight_neighbors(sight, place->pane)->count, rows);
}

bool sc_sight_fill(sc_sight *sight, sc_place *place, const sc_layout *layout)
{
    const sc_lens *lens = place->lens;
    if (lens->study.has_times && !sight->timeline.weights.count)
        sight->timeline = sc_timeline_of(lens->study.profile, lens->narrowing.event,
                                         lens->narrowing.state, lens->study.span, layout->buckets);
    if (!sight->is_current)
        make_view(sight, place);
    if (sc_place_has_tree(place))
        place_in_tree(place);
    if (place->view == SC_VIEW_FLAME)
        return fill_flame(sight, place, layout);
    place_in_list(sight, place, layout->list.rows);
    if (place->view == SC_VIEW_FUNCTIONS)
        fill_neighbors(sight, place, layout->neighbors.rows);
    return true;
}

size_t sc_sight_count(const sc_sight *sight, const sc_place *place)
{
    if (sc_place_has_outline(place))
        return place->outlines[sc_place_direction(place)].count;
    if (place->view == SC_VIEW_SOURCE)
        return sight->annotation ? sight->annotation->rows.count : 0;
    return place->view == SC_VIEW_FUNCTIONS ? sight->functions.count : sight->sheet.lines.count;
}

const sc_cost_list *sc_sight_neighbors(const sc_sight *sight, sc_pane pane)
{
    return pane == SC_PANE_CALLEES ? &sight->neighborhood.callees : &sight->neighborhood.callers;
}

const sc_function *sc_sight_selected(const sc_sight *sight, const sc_place *place)
{
    if (sc_place_has_tree(place))
        return sc_place_branch(place)->function;
    if (place->view == SC_VIEW_SOURCE)
        return place->annotated.name ? &place->annotated : NULL;
    if (place->view == SC_VIEW_FUNCTIONS)
        return place->pane
                   ? sc_sight_neighbors(sight, place->pane)->items[place->neighbor.cursor].function
                   : sight->neighborhood.cost.function;
    const sc_link *link = sc_sheet_link(&sight->sheet, place->scrolls[place->view].cursor);
    return link ? link->function : NULL;
}
