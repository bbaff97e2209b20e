// Stacks with their common prefixes shared, as file formats store them: labelled nodes, numbered in
// first-seen order, so that a parent always comes before its children.
#ifndef SC_ANALYSIS_MODEL_STACK_TREE_H
#define SC_ANALYSIS_MODEL_STACK_TREE_H

#include "analysis/profile.h"
#include "base/map.h"

enum { SC_STACK_TREE_ROOT = 0 };

typedef struct {
    uint32_t parent;
    uint32_t label;
} sc_stack_node;

typedef struct {
    SC_ARRAY(sc_stack_node) nodes;
    sc_map branches;  // Only the children that do not directly follow their parent.
    sc_u32_list path; // At each depth, the node that a stack last passed through.
} sc_stack_tree;

void sc_stack_tree_init(sc_stack_tree *tree);
// Frees all but the nodes. No more can be added.
void sc_stack_tree_close(sc_stack_tree *tree);
void sc_stack_tree_deinit(sc_stack_tree *tree);

// The child of `parent` with this label, which is added if it is new.
uint32_t sc_stack_tree_child(sc_stack_tree *tree, uint32_t parent, uint32_t label);
// The node of the stack's innermost frame, below `parent`. `labels` are by frame.
uint32_t sc_stack_tree_add(sc_stack_tree *tree, uint32_t parent, const sc_stack *stack,
                           const uint32_t *labels);

#endif
