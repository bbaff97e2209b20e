// The list of functions, with the callers and callees of the selected one.
#include "browse/views.h"

enum { VERDICT_WIDTH = 6, LEAST_WIDTH_FOR_MARGIN = 100, LEAST_WIDTH_FOR_BOTH = 160 };

static const char *mark_of(const sc_scene *scene, sc_order order)
{
    return scene->place->order == order ? "*" : "";
}

// A narrow screen has room for only the change that the list is sorted by.
static bool shows_change(const sc_scene *scene, sc_order which)
{
    return scene->layout->columns >= LEAST_WIDTH_FOR_BOTH ||
           (which == SC_ORDER_TOTAL) == (scene->place->order == SC_ORDER_TOTAL);
}

static void draw_titles(const sc_scene *scene)
{
    static const char *const names[] = {[SC_ORDER_SELF] = "Self", [SC_ORDER_TOTAL] = "Total"};
    sc_pen pen = sc_scene_pen(scene, scene->layout->body.top, false);
    for (sc_order which = SC_ORDER_SELF; which <= SC_ORDER_TOTAL; which++) {
        char *name = sc_format("%s%s", names[which], mark_of(scene, which));
        if (!scene->study->diff)
            sc_draw_cost_title(scene, &pen, name);
        else if (shows_change(scene, which))
            sc_pen_printf(&pen, SC_INK_BOLD, "%-*s %*s %*s %*s %s", VERDICT_WIDTH, name,
                          SC_AMOUNT_WIDTH, "Before", SC_AMOUNT_WIDTH, "After", SC_AMOUNT_WIDTH,
                          "Change", pen.end >= LEAST_WIDTH_FOR_MARGIN ? "       +/- " : "");
        free(name);
    }
    sc_pen_printf(&pen, SC_INK_PLAIN, " ");
    sc_draw_function_title(scene, &pen, *mark_of(scene, SC_ORDER_NAME) ? "Function*" : "Function",
                           *mark_of(scene, SC_ORDER_LIBRARY) ? "Library*" : "Library");
}

static void draw_cost(const sc_scene *scene, sc_pen *pen, const sc_ranked *row, sc_order which)
{
    if (!row->change) {
        sc_draw_cost(scene, pen, which == SC_ORDER_SELF ? row->self : row->total);
    } else if (shows_change(scene, which)) {
        sc_change change = which == SC_ORDER_SELF ? row->change->self : row->change->total;
        sc_pen_printf(pen, change.verdict ? SC_INK_BOLD : SC_INK_FAINT, "%-*s ", VERDICT_WIDTH,
                      sc_verdict_word(change.verdict));
        sc_draw_change(scene, pen, change);
        if (pen->end >= LEAST_WIDTH_FOR_MARGIN)
            sc_draw_amount(scene, pen, change.margin);
    }
}

static sc_pen half_pen(const sc_scene *scene, sc_pane pane, size_t row, bool is_selected)
{
    sc_pen pen = sc_scene_pen(scene, row, is_selected);
    if (pane == SC_PANE_CALLERS)
        pen.end = pen.end / 2 - 1;
    else
        pen.column = pen.end / 2;
    return pen;
}

static void draw_neighbors(const sc_scene *scene, sc_pane pane)
{
    const sc_cost_list *neighbors = sc_sight_neighbors(scene->sight, pane);
    sc_side side = scene->sight->neighborhood_side;
    sc_band band = scene->layout->neighbors;
    bool is_active = scene->place->pane == pane;
    sc_scroll scroll = is_active ? scene->place->neighbor : (sc_scroll){0};
    sc_pen title = half_pen(scene, pane, band.top - 1, false);
    title.cover = SC_INK_BAR;
    sc_pen_printf(&title, SC_INK_PLAIN, " %s: %zu%s",
                  pane == SC_PANE_CALLERS ? "Callers" : "Callees", neighbors->count,
                  !scene->study->diff ? ""
                  : side == SC_NOW    ? ", after"
                                      : ", before");
    sc_pen_pad(&title, SC_INK_PLAIN, title.end);
    for (size_t i = scroll.top; i < SC_MIN(neighbors->count, scroll.top + band.rows); i++) {
        sc_pen pen =
            half_pen(scene, pane, band.top + i - scroll.top, is_active && i == scroll.cursor);
        sc_draw_share(&pen, neighbors->items[i].total.weight,
                      scene->study->slices[side].all.weight);
        sc_pen_printf(&pen, SC_INK_PLAIN, " ");
        sc_pen_add_name(&pen, SC_INK_PLAIN, sc_name_span(neighbors->items[i].function->short_name),
                        sc_pen_room(&pen));
    }
}

void sc_draw_functions(const sc_scene *scene)
{
    const sc_ranked_list *rows = &scene->sight->functions;
    sc_scroll scroll = scene->place->scrolls[SC_VIEW_FUNCTIONS];
    draw_titles(scene);
    for (size_t i = scroll.top; i < SC_MIN(rows->count, scroll.top + scene->layout->list.rows);
         i++) {
        sc_pen pen = sc_scene_pen(scene, scene->layout->list.top + i - scroll.top, false);
        if (i == scroll.cursor)
            pen.cover = scene->place->pane ? SC_INK_ACCENT : SC_INK_SELECTED;
        draw_cost(scene, &pen, rows->items[i], SC_ORDER_SELF);
        draw_cost(scene, &pen, rows->items[i], SC_ORDER_TOTAL);
        sc_pen_printf(&pen, SC_INK_PLAIN, " ");
        sc_draw_function(scene, &pen, rows->items[i]->function);
    }
    draw_neighbors(scene, SC_PANE_CALLERS);
    draw_neighbors(scene, SC_PANE_CALLEES);
}
