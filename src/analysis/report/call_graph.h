// The call graphs of a report's rows. A row's graph is the tree of what follows its first
// occurrence in each path. No tree is built: the paths are divided as the walk goes, so pruned
// parts cost nothing.
#ifndef SC_ANALYSIS_REPORT_CALL_GRAPH_H
#define SC_ANALYSIS_REPORT_CALL_GRAPH_H

#include "analysis/report/row_table.h"

// What is left of a path.
typedef struct {
    const sc_step *next;
    const sc_step *end;
    uint64_t weight;
} sc_tail;

typedef struct {
    const sc_rows *rows;
    size_t *starts; // By row, into `tails`; one more entry ends the last.
    sc_tail *tails;
} sc_call_graphs;

// Prepares the graphs of the rows for which `is_wanted` is set.
void sc_call_graphs_init(sc_call_graphs *graphs, const sc_rows *rows, const bool *is_wanted);
void sc_call_graphs_deinit(sc_call_graphs *graphs);

static inline bool sc_call_graph_is_empty(const sc_call_graphs *graphs, uint32_t row)
{
    return graphs->starts[row] == graphs->starts[row + 1];
}

// A run of steps with no fork and no path ending inside it.
typedef struct {
    const sc_step *steps;
    uint32_t length;
    uint32_t depth; // In nodes, from 1.
    uint64_t weight;
    uint64_t parent_weight; // At the top, the row's total.
    uint64_t hits;          // The weight of the paths that end here.
    bool is_last;           // These two are decided before any pruning.
    bool has_children;
} sc_graph_node;

typedef struct {
    uint32_t most_depth;
    double least_percent; // Of the parent.
    double least_percent_of_whole;
} sc_graph_limits;

typedef struct sc_graph_branch sc_graph_branch;

// One thread's state for walking. Zeroed is ready; it can be used for one walk after another.
typedef struct {
    sc_graph_limits limits;
    uint64_t whole;
    SC_ARRAY(sc_tail) tails;
    SC_ARRAY(sc_tail) scratch;
    SC_ARRAY(sc_graph_branch) waiting;
    sc_u32_list branch_of_row; // Plus one, while a node is being divided.
} sc_graph_walk;

void sc_graph_walk_start(sc_graph_walk *walk, const sc_call_graphs *graphs, uint32_t row,
                         sc_graph_limits limits);
// Depth first, the heaviest sibling first; ties are in first-seen order.
bool sc_graph_walk_next(sc_graph_walk *walk, sc_graph_node *out);
void sc_graph_walk_deinit(sc_graph_walk *walk);

#endif
