// The boxes of a flame graph's picture, for the event that comes first.
#ifndef SC_OUTPUT_FLAME_LAYOUT_H
#define SC_OUTPUT_FLAME_LAYOUT_H

#include "output/flame/flame.h"
#include "output/flame/style.h"

typedef struct {
    uint64_t weight;
    uint64_t off_cpu_weight;
    uint64_t start;              // The weight to its left.
    uint32_t level;              // The graph's own box, which stands for its threads, is at 0.
    const sc_function *function; // NULL above level 0 if it stands for callees that are not drawn.
} sc_flame_box;

typedef struct {
    const sc_thread *thread; // NULL for several.
    size_t thread_count;
    uint32_t rows;
    SC_ARRAY(sc_flame_box) boxes; // From level 0, a box before its callees.
} sc_flame_graph;

typedef SC_ARRAY(sc_flame_graph) sc_flame_graphs;

// In shares of the width.
typedef struct {
    double box;
    double label;
} sc_flame_narrowest;

// A picture cannot be zoomed, so it is bounded: light threads share one graph, and a graph ends
// where its spikes have no room for labels. A style whose least share is 0 lifts those bounds.
sc_flame_graphs sc_flame_lay_out(const sc_flame *flame, const sc_flame_style *style,
                                 sc_flame_narrowest narrowest);
void sc_flame_graphs_deinit(sc_flame_graphs *graphs);

#endif
