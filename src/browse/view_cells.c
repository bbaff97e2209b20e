// The cells that several views have.
#include "browse/views.h"
#include "output/percent.h"

enum {
    HOT_PERCENT = 5,
    PARTS_OF_LIBRARY = 5,
    WIDEST_LIBRARY = 28,
    LEAST_ROOM_FOR_LIBRARY = 36,
    LEAST_WIDTH_FOR_AMOUNTS = 100,
};

void sc_draw_share(sc_pen *pen, uint64_t weight, uint64_t whole)
{
    double percent = sc_percent(weight, whole);
    sc_ink ink = percent >= HOT_PERCENT ? SC_INK_HOT : percent >= 1 ? SC_INK_WARM : SC_INK_PLAIN;
    if (weight)
        sc_pen_printf(pen, ink, "%*.2f%% ", SC_SHARE_WIDTH - 1, percent);
    else
        sc_pen_pad(pen, SC_INK_PLAIN, pen->column + SC_SHARE_WIDTH + 1);
}

void sc_draw_amount(const sc_scene *scene, sc_pen *pen, double amount)
{
    sc_pen_printf(pen, SC_INK_PLAIN, "%*s ", SC_AMOUNT_WIDTH,
                  sc_figure_of(scene->study->unit, amount).text);
}

void sc_draw_cost(const sc_scene *scene, sc_pen *pen, uint64_t weight)
{
    sc_draw_share(pen, weight, scene->study->slices[SC_NOW].all.weight);
    if (scene->layout->columns >= LEAST_WIDTH_FOR_AMOUNTS)
        sc_draw_amount(scene, pen, (double)weight);
}

void sc_draw_cost_title(const sc_scene *scene, sc_pen *pen, const char *title)
{
    sc_pen_printf(pen, SC_INK_BOLD, "%*s ", SC_SHARE_WIDTH, title);
    if (scene->layout->columns >= LEAST_WIDTH_FOR_AMOUNTS)
        sc_pen_printf(pen, SC_INK_BOLD, "%*s ", SC_AMOUNT_WIDTH, scene->study->unit.title);
}

void sc_draw_change(const sc_scene *scene, sc_pen *pen, sc_change change)
{
    static const sc_ink inks[] = {SC_INK_COOL, SC_INK_FAINT, SC_INK_HOT};
    sc_draw_amount(scene, pen, change.before);
    sc_draw_amount(scene, pen, change.after);
    sc_pen_printf(pen, inks[1 + sc_verdict_direction(change.verdict)], "%*s ", SC_AMOUNT_WIDTH,
                  sc_figure_of_change(scene->study->unit, sc_change_amount(change)).text);
}

// With the gap before it. It goes by the screen, so that it lines up whatever comes before.
static size_t library_width(const sc_scene *scene, const sc_pen *pen)
{
    bool is_narrow = pen->end - SC_MIN(pen->end, pen->column) < LEAST_ROOM_FOR_LIBRARY;
    return is_narrow ? 0 : SC_MIN(scene->layout->columns / PARTS_OF_LIBRARY, WIDEST_LIBRARY) + 2;
}

void sc_draw_function(const sc_scene *scene, sc_pen *pen, const sc_function *function)
{
    size_t width = function ? library_width(scene, pen) : 0;
    sc_pen_add_name(pen, sc_sight_matches(scene->sight, function) ? SC_INK_MATCH : SC_INK_PLAIN,
                    function ? sc_name_span(function->short_name) : sc_span_of("All"),
                    sc_pen_room(pen) - width);
    sc_pen_printf(pen, SC_INK_PLAIN, " ");
    if (width)
        sc_pen_add_name(pen, SC_INK_FAINT, sc_name_span(function->library), width);
}

void sc_draw_function_title(const sc_scene *scene, sc_pen *pen, const char *title,
                            const char *library_title)
{
    size_t width = library_width(scene, pen);
    sc_pen_add_name(pen, SC_INK_BOLD, sc_span_of(title), sc_pen_room(pen) - width);
    sc_pen_printf(pen, SC_INK_BOLD, " %s", library_title);
}

sc_verdict sc_scene_verdict(const sc_scene *scene, const sc_function *function)
{
    const sc_study *study = scene->study;
    if (!study->diff || !function)
        return study->diff ? study->diff->whole.verdict : SC_VERDICT_NOISE;
    return study->ranking.of[function - study->functions->list.items].change->total.verdict;
}
