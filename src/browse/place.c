#include "browse/place.h"

#include "analysis/model/search.h"

sc_place sc_place_copy(const sc_place *place)
{
    sc_place copy = *place;
    memset(copy.outlines, 0, sizeof copy.outlines);
    memset(&copy.wanted_path, 0, sizeof copy.wanted_path);
    for (size_t i = 0; i < SC_COUNT(copy.outlines); i++)
        for (size_t row = 0; row < place->outlines[i].count; row++)
            SC_PUSH(&copy.outlines[i], place->outlines[i].items[row]);
    for (size_t i = 0; i < place->wanted_path.count; i++)
        SC_PUSH(&copy.wanted_path, place->wanted_path.items[i]);
    return copy;
}

void sc_place_deinit(sc_place *place)
{
    for (size_t i = 0; i < SC_COUNT(place->outlines); i++)
        SC_ARRAY_DEINIT(&place->outlines[i]);
    SC_ARRAY_DEINIT(&place->wanted_path);
}

sc_direction sc_place_direction(const sc_place *place)
{
    if (place->view == SC_VIEW_FLAME)
        return place->flame_direction;
    return place->view == SC_VIEW_INVERTED ? SC_INVERTED : SC_TOP_DOWN;
}

sc_branches *sc_place_tree(const sc_place *place)
{
    return sc_study_tree(&place->lens->study, sc_place_direction(place));
}

sc_branch *sc_place_branch(const sc_place *place)
{
    if (place->view == SC_VIEW_FLAME)
        return place->flame_box;
    return place->outlines[sc_place_direction(place)].items[place->scrolls[place->view].cursor];
}

void sc_place_select(sc_place *place, sc_branch *branch)
{
    if (place->view == SC_VIEW_FLAME)
        place->flame_box = branch;
    else
        place->scrolls[place->view].cursor = sc_outline_reveal(
            &place->outlines[sc_place_direction(place)], sc_place_tree(place), branch);
}

void sc_place_seek(sc_place *place, const sc_function *function)
{
    place->annotated = place->wanted = *function;
    if (!sc_place_has_tree(place))
        return;
    const sc_study *study = &place->lens->study;
    bool *matches = sc_alloc_zeroed(study->functions->list.count, sizeof *matches);
    matches[function - study->functions->list.items] = true;
    sc_found_nodes found = sc_search_tree(matches, study->functions, sc_place_direction(place),
                                          &study->slices[SC_NOW].stacks);
    if (found.nodes.count)
        sc_place_want(place, sc_found_branch(found.nodes.items[0], sc_place_tree(place)));
    SC_ARRAY_DEINIT(&found.nodes);
    free(matches);
}

void sc_place_want(sc_place *place, const sc_branch *branch)
{
    for (; branch->parent; branch = branch->parent)
        SC_PUSH(&place->wanted_path, *branch->function);
}

void sc_scroll_settle(sc_scroll *scroll, size_t count, size_t rows)
{
    rows = SC_MAX(rows, 1);
    scroll->cursor = SC_MIN(scroll->cursor, count - SC_MIN(count, 1));
    scroll->top = SC_MIN(SC_MIN(scroll->top, scroll->cursor), count - SC_MIN(count, rows));
    if (scroll->cursor >= scroll->top + rows)
        scroll->top = scroll->cursor + 1 - rows;
    scroll->is_placed = true;
}

void sc_scroll_jump(sc_scroll *scroll, size_t row, size_t rows)
{
    scroll->cursor = row;
    if (row < scroll->top || row >= scroll->top + rows)
        scroll->top = row - SC_MIN(row, rows / 2);
}
