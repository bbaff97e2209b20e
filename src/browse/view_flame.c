// The flame graph, which hangs from its root. The row above it tells of the selected box.
#include "base/text_width.h"
#include "browse/views.h"

enum { SMALL_BOX = 20 };

static int direction_of(const sc_scene *scene, const sc_branch *branch)
{
    return sc_verdict_direction(sc_branch_verdict(sc_study_change(scene->study, branch),
                                                  sc_scene_verdict(scene, branch->function)));
}

static sc_ink ink_of(const sc_scene *scene, const sc_box *box, size_t index)
{
    static const sc_ink changes[] = {SC_INK_BOX_FASTER, SC_INK_BOX_PLAIN, SC_INK_BOX_SLOWER};
    const sc_function *function = box->branch->function;
    if (box->branch == scene->place->flame_box)
        return SC_INK_SELECTED;
    if (sc_sight_matches(scene->sight, function))
        return SC_INK_BOX_MATCH;
    if (scene->study->diff || !function)
        return changes[1 + direction_of(scene, box->branch)];
    return SC_INK_BOX_KIND + 2 * sc_flame_kind_of(function->kind, function->is_inlined) + index % 2;
}

// In a small box, a method's own name says more than any part of its class's.
static sc_span label_of(const sc_function *function, size_t width)
{
    sc_span name = function ? sc_name_span(function->short_name) : sc_span_of("All");
    if (width >= SMALL_BOX || sc_text_width(name) <= width)
        return name;
    char separator = function && function->kind > SC_CODE_KERNEL ? '.' : ':';
    size_t start = name.size - 1;
    while (start && name.data[start - 1] != separator)
        start--;
    return sc_text_head(sc_span_skip(name, start), width);
}

static void draw_box(const sc_scene *scene, const sc_box *box, size_t row, sc_ink ink)
{
    const sc_function *function = box->branch->function;
    sc_pen pen = {scene->canvas, row, box->column, box->column + box->width, ink};
    sc_pen_add_glyph(&pen, ink, scene->canvas->has_color ? "\u258f" : "\u2502", "|");
    if (!scene->canvas->has_color && direction_of(scene, box->branch))
        sc_pen_printf(&pen, ink, direction_of(scene, box->branch) > 0 ? "+" : "-");
    sc_pen_add_name(&pen, ink, label_of(function, sc_pen_room(&pen)), sc_pen_room(&pen));
}

static void draw_selected(const sc_scene *scene)
{
    const sc_branch *branch = scene->place->flame_box;
    sc_pen pen = sc_scene_pen(scene, scene->layout->body.top, false);
    pen.cover = SC_INK_BOLD;
    if (scene->study->diff) {
        sc_change change = sc_study_change(scene->study, branch);
        sc_unit unit = scene->study->unit;
        sc_pen_printf(&pen, SC_INK_PLAIN, " %s to %s (%s) ", sc_figure_of(unit, change.before).text,
                      sc_figure_of(unit, change.after).text,
                      sc_figure_of_change(unit, sc_change_amount(change)).text);
    } else {
        sc_draw_share(&pen, sc_branch_weight(branch), scene->study->slices[SC_NOW].all.weight);
        sc_draw_amount(scene, &pen, (double)sc_branch_weight(branch));
    }
    sc_pen_printf(&pen, SC_INK_PLAIN, "%s  %s", scene->study->unit.title,
                  scene->place->flame_direction == SC_INVERTED ? "Inverted: " : "");
    sc_draw_function(scene, &pen, branch->function);
}

void sc_draw_flame(const sc_scene *scene)
{
    const sc_boxes *boxes = &scene->sight->boxes;
    sc_band band = scene->layout->list;
    size_t top = scene->place->scrolls[SC_VIEW_FLAME].top;
    draw_selected(scene);
    for (size_t i = 0; i < boxes->count; i++) {
        const sc_box *box = &boxes->items[i];
        if (box->row >= top && box->row < top + band.rows)
            draw_box(scene, box, band.top + box->row - top, ink_of(scene, box, i));
    }
}
