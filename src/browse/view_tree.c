// The call tree, top down or inverted.
#include "browse/views.h"

enum { INDENT = 2, PARTS_OF_INDENT = 6 };

static void draw_titles(const sc_scene *scene, bool is_top_down)
{
    sc_pen pen = sc_scene_pen(scene, scene->layout->body.top, false);
    if (scene->study->diff)
        sc_pen_printf(&pen, SC_INK_BOLD, "%*s %*s %*s ", SC_AMOUNT_WIDTH, "Before", SC_AMOUNT_WIDTH,
                      "After", SC_AMOUNT_WIDTH, "Change");
    else
        sc_draw_cost_title(scene, &pen, is_top_down ? "Total" : "Share");
    if (is_top_down && !scene->study->diff)
        sc_pen_printf(&pen, SC_INK_BOLD, "%*s ", SC_SHARE_WIDTH, "Self");
    sc_draw_function_title(scene, &pen,
                           is_top_down ? "Function, and its callees" : "Function, and its callers",
                           "Library");
}

static void draw_costs(const sc_scene *scene, sc_pen *pen, const sc_branch *branch, bool has_self)
{
    uint64_t whole = scene->study->slices[SC_NOW].all.weight;
    if (scene->study->diff) {
        sc_change change = sc_study_change(scene->study, branch);
        change.verdict = sc_branch_verdict(change, sc_scene_verdict(scene, branch->function));
        sc_draw_change(scene, pen, change);
        return;
    }
    sc_draw_cost(scene, pen, sc_branch_weight(branch));
    if (has_self)
        sc_draw_share(pen, branch->own, whole);
}

// Deep trees slide to the left, so that the names near the cursor keep their room.
void sc_draw_tree(const sc_scene *scene)
{
    bool is_top_down = scene->place->view == SC_VIEW_TREE;
    const sc_outline *outline = &scene->place->outlines[sc_place_direction(scene->place)];
    sc_scroll scroll = scene->place->scrolls[scene->place->view];
    size_t most_levels = scene->layout->columns / PARTS_OF_INDENT / INDENT;
    size_t level = outline->items[scroll.cursor]->level;
    size_t first_level = SC_MAX(outline->items[0]->level, level - SC_MIN(level, most_levels));
    draw_titles(scene, is_top_down);
    for (size_t i = scroll.top; i < SC_MIN(outline->count, scroll.top + scene->layout->list.rows);
         i++) {
        const sc_branch *branch = outline->items[i];
        sc_pen pen =
            sc_scene_pen(scene, scene->layout->list.top + i - scroll.top, i == scroll.cursor);
        draw_costs(scene, &pen, branch, is_top_down);
        size_t levels = branch->level - SC_MIN(branch->level, first_level);
        sc_pen_pad(&pen, SC_INK_PLAIN, pen.column + INDENT * SC_MIN(levels, 2 * most_levels));
        if (!branch->has_children)
            sc_pen_printf(&pen, SC_INK_PLAIN, "  ");
        else if (sc_outline_is_open(outline, i))
            sc_pen_printf(&pen, branch->level < first_level ? SC_INK_FAINT : SC_INK_ACCENT, "- ");
        else
            sc_pen_printf(&pen, SC_INK_ACCENT, "+ ");
        sc_draw_function(scene, &pen, branch->function);
    }
}
