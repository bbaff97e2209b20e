// The parts of the screen, and what they share.
#ifndef SC_BROWSE_VIEWS_H
#define SC_BROWSE_VIEWS_H

#include "browse/canvas.h"
#include "browse/state.h"

typedef struct {
    const sc_browser *browser;
    const sc_place *place;
    const sc_study *study;
    const sc_sight *sight;
    const sc_layout *layout;
    sc_canvas *canvas;
} sc_scene;

static inline sc_pen sc_scene_pen(const sc_scene *scene, size_t row, bool is_selected)
{
    return (sc_pen){scene->canvas, row, 0, scene->layout->columns,
                    is_selected ? SC_INK_SELECTED : SC_INK_PLAIN};
}

// view_cells.c. Each cell ends with a space.
enum { SC_SHARE_WIDTH = 7, SC_AMOUNT_WIDTH = 10 };
// Blank for no weight at all.
void sc_draw_share(sc_pen *pen, uint64_t weight, uint64_t whole);
// A share, and its amount if the screen is wide.
void sc_draw_cost(const sc_scene *scene, sc_pen *pen, uint64_t weight);
void sc_draw_cost_title(const sc_scene *scene, sc_pen *pen, const char *title);
void sc_draw_amount(const sc_scene *scene, sc_pen *pen, double amount);
// Before, after and the difference.
void sc_draw_change(const sc_scene *scene, sc_pen *pen, sc_change change);
// These two fill the rest of the line, with the library at its end.
void sc_draw_function(const sc_scene *scene, sc_pen *pen, const sc_function *function);
void sc_draw_function_title(const sc_scene *scene, sc_pen *pen, const char *title,
                            const char *library_title);
// In a diff, that on the function's total; otherwise noise.
sc_verdict sc_scene_verdict(const sc_scene *scene, const sc_function *function);

// view_NAME.c
void sc_draw_tree(const sc_scene *scene);
void sc_draw_functions(const sc_scene *scene);
void sc_draw_flame(const sc_scene *scene);
void sc_draw_source(const sc_scene *scene);
void sc_draw_timeline(const sc_scene *scene);
void sc_draw_status(const sc_scene *scene);

#endif
