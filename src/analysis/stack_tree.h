// Stacks with their common prefixes shared: a tree of labels, numbered in first-seen order.
//
// A parent always comes before its children, so one pass backwards sums the tree.
#ifndef SC_ANALYSIS_STACK_TREE_H
#define SC_ANALYSIS_STACK_TREE_H

#include "base/array.h"
#include "base/map.h"

enum { SC_STACK_TREE_ROOT = 0 };

typedef struct {
    uint32_t parent;
    uint32_t label;
} sc_stack_node;

typedef struct {
    SC_ARRAY(sc_stack_node) nodes;
    sc_map branches; // Only the children that do not directly follow their parent.
} sc_stack_tree;

void sc_stack_tree_init(sc_stack_tree *tree);
void sc_stack_tree_deinit(sc_stack_tree *tree);

// The child of `parent` with this label, which is added if it is new.
uint32_t sc_stack_tree_child(sc_stack_tree *tree, uint32_t parent, uint32_t label);

#endif
