// The colours of boxes, in a picture and on a page. They depend on names alone.
#ifndef SC_OUTPUT_FLAME_COLORS_H
#define SC_OUTPUT_FLAME_COLORS_H

#include "output/flame/flame.h"
#include "output/flame/style.h"
#include "output/json.h"

// As CSS writes it. Returned by value, so that `sc_flame_color_of(...).text` can be an argument.
typedef struct {
    char text[sizeof "#rrggbb"];
} sc_flame_color;

const char *sc_flame_kind_name(sc_flame_kind kind);
sc_flame_color sc_flame_kind_color(sc_flame_kind kind);
sc_flame_color sc_flame_library_color(sc_span library);
// `share` is the box's part of its graph, from 0 to 1.
sc_flame_color sc_flame_color_of(sc_flame_colors scheme, const sc_function *function, double share);

// The page looks its colours up: in these lists, at a function's shade.
void sc_flame_describe_palette(sc_json *json);
unsigned sc_flame_shade_of(const sc_function *function);

#endif
