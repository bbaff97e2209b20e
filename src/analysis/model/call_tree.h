// The call tree, top down or inverted. It is never built whole: a node holds what is left of the
// stacks that lead to it, and is split into its children only when a view goes there.
#ifndef SC_ANALYSIS_MODEL_CALL_TREE_H
#define SC_ANALYSIS_MODEL_CALL_TREE_H

#include "analysis/model/functions.h"
#include "analysis/model/tally.h"

typedef enum { SC_TOP_DOWN, SC_INVERTED } sc_direction;

// The frames of a stack that lie beyond a node, innermost first.
typedef struct {
    const sc_frame_id *frames;
    uint64_t weight;
    uint32_t depth; // 0 if the stack ends at the node.
} sc_tail;

// A zeroed node is an empty root.
typedef struct {
    const sc_function *function; // NULL for a root.
    uint64_t weight;
    SC_ARRAY(sc_tail) tails;
} sc_call_node;

typedef SC_ARRAY(sc_call_node) sc_call_nodes;

static inline void sc_call_node_add(sc_call_node *node, sc_tail tail)
{
    SC_PUSH(&node->tails, tail);
    node->weight += tail.weight;
}

// Tails lie all over memory, so this also asks for a later one's frames.
static inline sc_tail sc_call_node_tail(const sc_call_node *node, size_t index)
{
    const sc_tail *later =
        &node->tails.items[SC_MIN(index + SC_STACKS_AHEAD, node->tails.count - 1)];
    sc_frames_prefetch(later->frames, later->depth);
    return node->tails.items[index];
}

sc_call_node sc_call_tree_root(const sc_stack_list *stacks);
// The node's children, the heaviest first. What their weights lack of its own ends at the node.
// It gives its tails to them; a node that is never split must have its tails freed.
sc_call_nodes sc_call_node_split(sc_call_node *node, const sc_functions *functions,
                                 sc_direction direction);

#endif
