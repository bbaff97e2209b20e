#include "analysis/model/stack_tree.h"

void sc_stack_tree_init(sc_stack_tree *tree)
{
    *tree = (sc_stack_tree){0};
    SC_EXTEND(&tree->nodes, 1);
}

void sc_stack_tree_deinit(sc_stack_tree *tree)
{
    SC_ARRAY_DEINIT(&tree->nodes);
    sc_map_deinit(&tree->branches);
}

// The new part of a stack is a run of consecutive nodes, so only its first needs the hash table.
uint32_t sc_stack_tree_child(sc_stack_tree *tree, uint32_t parent, uint32_t label)
{
    uint32_t next = parent + 1;
    uint32_t added = (uint32_t)tree->nodes.count;
    if (next != added) {
        sc_stack_node follower = tree->nodes.items[next];
        if (follower.parent == parent && follower.label == label)
            return next;
        uint32_t child = *sc_map_get(&tree->branches, sc_map_key(parent, label), added);
        if (child != added)
            return child;
    }
    if (added == INT32_MAX)
        sc_abandon("there are too many distinct stacks; narrow the question with a filter");
    SC_PUSH(&tree->nodes, (sc_stack_node){parent, label});
    return added;
}

uint32_t sc_stack_tree_add(sc_stack_tree *tree, uint32_t parent, const sc_stack *stack,
                           const uint32_t *labels)
{
    for (uint32_t level = stack->depth; level--;)
        parent = sc_stack_tree_child(tree, parent, labels[stack->frames[level].index]);
    return parent;
}
