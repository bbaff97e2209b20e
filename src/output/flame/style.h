// How the user wants a flame graph drawn.
#ifndef SC_OUTPUT_FLAME_STYLE_H
#define SC_OUTPUT_FLAME_STYLE_H

#include "base/compiler.h"

#define SC_FLAME_COLOR_WORDS "kind|hot|dso|legacy"
#define SC_FLAME_USUAL_MIN_PERCENT 0.01

typedef enum {
    SC_FLAME_COLORS_KIND,
    SC_FLAME_COLORS_HOT,
    SC_FLAME_COLORS_DSO,
    SC_FLAME_COLORS_LEGACY,
} sc_flame_colors;

typedef struct {
    const char *title;
    sc_flame_colors colors;
    unsigned width;     // In pixels; 0 fills the window.
    unsigned max_depth; // 0 for no limit.
    double min_percent; // Boxes with less of their graph are not drawn.
    bool one_graph;     // For all threads together.
    bool main_thread_first;
    bool embedded; // A fragment for another page to hold.
} sc_flame_style;

#endif
