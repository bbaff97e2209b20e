// The boxes of a flame graph's picture, for the event that comes first.
#ifndef SC_OUTPUT_FLAME_LAYOUT_H
#define SC_OUTPUT_FLAME_LAYOUT_H

#include "output/flame/flame.h"
#include "output/flame/style.h"

typedef struct {
    uint64_t weight;
    uint64_t start;              // The weight to its left.
    uint32_t level;              // The graph's own box, which stands for its thread, is at 0.
    const sc_thread *thread;     // At level 0.
    const sc_function *function; // Above it.
} sc_flame_box;

// Graph after graph, each from level 0, a box before its callees.
typedef SC_ARRAY(sc_flame_box) sc_flame_boxes;

// Leaves out the boxes with less than `least_share` of their graph, and those that the style does.
void sc_flame_lay_out(const sc_flame *flame, const sc_flame_style *style, double least_share,
                      sc_flame_boxes *out);

#endif
