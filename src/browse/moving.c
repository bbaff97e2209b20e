// The actions that move about without leaving anything to go back to.
#include "browse/actions.h"

void sc_browse_show_view(sc_browser *browser, int view)
{
    sc_place *place = &browser->place;
    const sc_function *selected = sc_browser_selected(browser);
    if (view == SC_VIEW_SOURCE && selected &&
        (!place->annotated.name || sc_function_compare(selected, &place->annotated))) {
        place->annotated = *selected;
        place->scrolls[SC_VIEW_SOURCE] = (sc_scroll){0};
    }
    place->view = (sc_view)view;
    place->wanted_path.count = 0;
    place->match = 0;
}

void sc_browse_turn_view(sc_browser *browser, int step)
{
    sc_browse_show_view(browser, ((int)browser->place.view + SC_VIEWS + step) % SC_VIEWS);
}

static size_t moved(size_t row, int rows)
{
    return rows < 0 ? row - SC_MIN(row, (size_t)-rows) : row + (size_t)rows;
}

static void move_in_flame(sc_browser *browser, int rows)
{
    sc_place *place = &browser->place;
    sc_branch *box = place->flame_box;
    if (rows < 0) // Only a single step leaves what has been zoomed into.
        box = sc_branch_ancestor(box, (uint32_t)SC_MAX(moved(box->level, rows),
                                                       rows < -1 ? place->flame_root->level : 0));
    for (; rows > 0 && box->has_children; rows--) {
        sc_branch_split(sc_place_tree(place), box);
        if (!sc_boxes_can_show(place->flame_root, box->children.items[0], browser->layout.columns))
            break;
        box = box->children.items[0];
    }
    place->flame_box = box;
}

static sc_scroll *scroll_of(sc_browser *browser, size_t *rows)
{
    sc_place *place = &browser->place;
    if (browser->mode == SC_MODE_READING || browser->mode == SC_MODE_CHOOSING) {
        *rows = browser->layout.body.rows - 1;
        return &browser->popup.scroll;
    }
    bool is_in_pane = place->view == SC_VIEW_FUNCTIONS && place->pane;
    *rows = is_in_pane ? browser->layout.neighbors.rows : browser->layout.list.rows;
    return is_in_pane ? &place->neighbor : &place->scrolls[place->view];
}

void sc_browse_move_rows(sc_browser *browser, int rows)
{
    size_t page;
    sc_scroll *scroll = scroll_of(browser, &page);
    if (scroll == &browser->place.scrolls[SC_VIEW_FLAME])
        move_in_flame(browser, rows);
    else if (browser->mode == SC_MODE_READING)
        scroll->cursor = scroll->top = moved(scroll->top, rows);
    else
        scroll->cursor = moved(scroll->cursor, rows);
}

void sc_browse_move_page(sc_browser *browser, int step)
{
    size_t page;
    sc_scroll *scroll = scroll_of(browser, &page);
    if (browser->mode != SC_MODE_READING && scroll != &browser->place.scrolls[SC_VIEW_FLAME])
        scroll->top = moved(scroll->top, step * (int)page);
    sc_browse_move_rows(browser, step * (int)page);
}

static void move_across_outline(sc_place *place, int step)
{
    sc_outline *outline = &place->outlines[sc_place_direction(place)];
    size_t *row = &place->scrolls[place->view].cursor;
    bool is_open = sc_outline_is_open(outline, *row);
    if (step > 0 && is_open)
        ++*row;
    else if (step > 0)
        sc_outline_open(outline, sc_place_tree(place), *row);
    else if (is_open && *row)
        sc_outline_close(outline, *row);
    else if (outline->items[*row]->parent)
        sc_place_select(place, outline->items[*row]->parent);
}

static void move_across_panes(sc_browser *browser, int step)
{
    enum { PANES = SC_PANE_CALLEES + 1 };
    sc_place *place = &browser->place;
    do
        place->pane = (sc_pane)(((int)place->pane + PANES + step) % PANES);
    while (place->pane && !sc_sight_neighbors(&browser->sight, place->pane)->count);
    place->neighbor = (sc_scroll){0};
}

void sc_browse_move_across(sc_browser *browser, int step)
{
    sc_place *place = &browser->place;
    if (sc_place_has_outline(place)) {
        move_across_outline(place, step);
    } else if (place->view == SC_VIEW_FUNCTIONS) {
        move_across_panes(browser, step);
    } else if (place->view == SC_VIEW_FLAME) {
        const sc_boxes *boxes = &browser->sight.boxes;
        const sc_box *box = sc_boxes_find(boxes, place->flame_box);
        size_t next = box ? moved((size_t)(box - boxes->items), step) : boxes->count;
        if (next < boxes->count && boxes->items[next].row == box->row)
            place->flame_box = boxes->items[next].branch;
    } else if (step < 0) { // As in perf.
        sc_browser_go_back(browser);
    } else {
        sc_browse_go_deeper(browser, 0);
    }
}

void sc_browse_fold(sc_browser *browser, int only_closes)
{
    sc_place *place = &browser->place;
    if (!sc_place_has_outline(place)) {
        if (!only_closes && place->view == SC_VIEW_FUNCTIONS)
            move_across_panes(browser, 1);
        return;
    }
    sc_outline *outline = &place->outlines[sc_place_direction(place)];
    size_t row = place->scrolls[place->view].cursor;
    if (only_closes || sc_outline_is_open(outline, row))
        sc_outline_close(outline, row);
    else
        sc_outline_open(outline, sc_place_tree(place), row);
}

static void go_to_next_hottest(sc_browser *browser)
{
    const sc_annotation *annotation = browser->sight.annotation;
    if (!annotation || !annotation->hot_rows.count)
        return;
    const sc_u32_list *hot = &annotation->hot_rows;
    sc_scroll *scroll = &browser->place.scrolls[SC_VIEW_SOURCE];
    size_t next = 0;
    for (size_t i = 0; i + 1 < hot->count; i++)
        next = hot->items[i] == scroll->cursor ? i + 1 : next;
    sc_scroll_jump(scroll, hot->items[next], browser->layout.list.rows);
}

void sc_browse_open_heaviest(sc_browser *browser, int unused SC_UNUSED)
{
    sc_place *place = &browser->place;
    if (place->view == SC_VIEW_SOURCE)
        go_to_next_hottest(browser);
    else if (sc_place_has_tree(place))
        sc_place_select(place,
                        sc_branch_heaviest_end(sc_place_tree(place), sc_place_branch(place)));
    else
        sc_browser_say(browser, "The heaviest path is in the trees and the flame graph: 2, 3, 5");
}

void sc_browse_switch_form(sc_browser *browser, int unused SC_UNUSED)
{
    sc_place *place = &browser->place;
    if (place->view == SC_VIEW_FUNCTIONS) {
        place->order = (place->order + 1) % SC_ORDERS;
        place->pane = SC_PANE_FUNCTIONS;
    } else if (place->view == SC_VIEW_SOURCE) {
        place->wants_instructions = !place->wants_instructions;
    } else {
        sc_browser_say(browser, "s sorts the functions (4), and shows instructions (7)");
        return;
    }
    place->scrolls[place->view] = (sc_scroll){0};
}

void sc_browse_invert(sc_browser *browser, int unused SC_UNUSED)
{
    sc_place *place = &browser->place;
    if (place->view != SC_VIEW_FLAME) {
        sc_browse_show_view(browser,
                            place->view == SC_VIEW_INVERTED ? SC_VIEW_TREE : SC_VIEW_INVERTED);
        return;
    }
    place->flame_direction = place->flame_direction == SC_TOP_DOWN ? SC_INVERTED : SC_TOP_DOWN;
    place->flame_root = place->flame_box = NULL;
    place->match = 0;
}

static bool is_in(sc_band band, size_t row)
{
    return row >= band.top && row < band.top + band.rows;
}

// True if it was selected already.
static bool select_at(sc_browser *browser, size_t row, size_t column)
{
    const sc_layout *layout = &browser->layout;
    sc_place *place = &browser->place;
    sc_pane old_pane = place->pane;
    sc_scroll *scroll = &place->scrolls[place->view];
    size_t at = scroll->top + row - layout->list.top;
    if (is_in(layout->neighbors, row)) {
        sc_pane pane = column < layout->columns / 2 ? SC_PANE_CALLERS : SC_PANE_CALLEES;
        scroll = &place->neighbor;
        at = (pane == old_pane ? scroll->top : 0) + row - layout->neighbors.top;
        if (at >= sc_sight_neighbors(&browser->sight, pane)->count)
            return false;
        place->pane = pane;
        scroll->top = pane == old_pane ? scroll->top : 0;
    } else if (is_in(layout->list, row) && place->view == SC_VIEW_FLAME) {
        const sc_box *box = sc_boxes_at(&browser->sight.boxes, at, column);
        bool was_selected = box && box->branch == place->flame_box;
        place->flame_box = box ? box->branch : place->flame_box;
        return was_selected;
    } else if (is_in(layout->list, row) && at < sc_sight_count(&browser->sight, place)) {
        place->pane = SC_PANE_FUNCTIONS;
    } else {
        return false;
    }
    bool was_selected = place->pane == old_pane && scroll->cursor == at;
    scroll->cursor = at;
    return was_selected;
}

void sc_browse_click(sc_browser *browser, size_t row, size_t column)
{
    if (row == SC_TABS_ROW && sc_layout_tab_at(column) < SC_VIEWS)
        sc_browse_show_view(browser, (int)sc_layout_tab_at(column));
    else if (!browser->is_ready || !select_at(browser, row, column))
        return;
    else if (sc_place_has_outline(&browser->place))
        sc_browse_fold(browser, false);
    else
        sc_browse_go_deeper(browser, 0);
}
