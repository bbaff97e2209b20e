#include "analysis/model/stack_tree.h"

void sc_stack_tree_init(sc_stack_tree *tree)
{
    *tree = (sc_stack_tree){0};
    SC_EXTEND(&tree->nodes, 1);
}

void sc_stack_tree_close(sc_stack_tree *tree)
{
    sc_map_deinit(&tree->branches);
    SC_ARRAY_DEINIT(&tree->path);
}

void sc_stack_tree_deinit(sc_stack_tree *tree)
{
    SC_ARRAY_DEINIT(&tree->nodes);
    sc_stack_tree_close(tree);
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

// A thread's next stack mostly starts as its last did, and that part needs no search.
uint32_t sc_stack_tree_add(sc_stack_tree *tree, uint32_t parent, const sc_stack *stack,
                           const uint32_t *labels)
{
    SC_EXTEND(&tree->path, stack->depth);
    uint32_t *path = tree->path.items;
    for (uint32_t level = stack->depth; level--; path++) {
        uint32_t label = labels[stack->frames[level].index];
        sc_stack_node last = tree->nodes.items[*path];
        if (*path == SC_STACK_TREE_ROOT || last.parent != parent || last.label != label)
            *path = sc_stack_tree_child(tree, parent, label);
        parent = *path;
    }
    return parent;
}
