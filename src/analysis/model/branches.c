#include "analysis/model/branches.h"

enum { PARTS_OF_LEAST_PATH = 100 };

static sc_branch *add_branch(sc_branches *tree, sc_branch *parent, const sc_function *function)
{
    sc_branch *branch = SC_ARENA_NEW(&tree->arena, sc_branch);
    *branch = (sc_branch){function, parent, parent ? parent->level + 1 : 0};
    SC_PUSH(&tree->all, branch);
    return branch;
}

static void set_side(sc_branch *branch, sc_side side, sc_call_node node)
{
    branch->sides[side] = node;
    for (size_t i = 0; i < node.tails.count; i++) {
        branch->has_children |= node.tails.items[i].depth > 0;
        branch->own +=
            side == SC_NOW && !node.tails.items[i].depth ? node.tails.items[i].weight : 0;
    }
}

void sc_branches_init(sc_branches *tree, const sc_functions *functions, sc_direction direction,
                      const sc_stack_list *now, const sc_stack_list *before)
{
    *tree = (sc_branches){functions, direction};
    sc_branch *root = add_branch(tree, NULL, NULL);
    set_side(root, SC_NOW, sc_call_tree_root(now));
    set_side(root, SC_BEFORE, sc_call_tree_root(before));
}

void sc_branches_deinit(sc_branches *tree)
{
    for (size_t i = 0; i < tree->all.count; i++) {
        for (sc_side side = 0; side < SC_SIDES; side++)
            SC_ARRAY_DEINIT(&tree->all.items[i]->sides[side].tails);
        SC_ARRAY_DEINIT(&tree->all.items[i]->children);
    }
    SC_ARRAY_DEINIT(&tree->all);
    sc_arena_deinit(&tree->arena);
}

// The children that are gone come last, in the order of what they weighed.
void sc_branch_split(sc_branches *tree, sc_branch *branch)
{
    if (sc_branch_is_split(branch))
        return;
    sc_map places = {0};
    for (sc_side side = 0; side < SC_SIDES; side++) {
        sc_call_nodes nodes =
            sc_call_node_split(&branch->sides[side], tree->functions, tree->direction);
        for (size_t i = 0; i < nodes.count; i++) {
            uint32_t place = sc_map_number(&places, (uintptr_t)nodes.items[i].function);
            if (place == branch->children.count)
                SC_PUSH(&branch->children, add_branch(tree, branch, nodes.items[i].function));
            set_side(branch->children.items[place], side, nodes.items[i]);
        }
        SC_ARRAY_DEINIT(&nodes);
    }
    sc_map_deinit(&places);
}

sc_branch *sc_branch_child(sc_branches *tree, sc_branch *branch, const sc_function *function)
{
    sc_branch_split(tree, branch);
    for (size_t i = 0; i < branch->children.count; i++) {
        const sc_function *known = branch->children.items[i]->function;
        if (known->name == function->name && known->library == function->library)
            return branch->children.items[i];
    }
    return NULL;
}

sc_branch *sc_branch_heaviest_end(sc_branches *tree, sc_branch *branch)
{
    for (const sc_branch *start = branch; branch->has_children;
         branch = branch->children.items[0]) {
        sc_branch_split(tree, branch);
        uint64_t least = SC_MAX(branch->own, sc_branch_weight(start) / PARTS_OF_LEAST_PATH);
        if (branch != start && sc_branch_weight(branch->children.items[0]) < least)
            break;
    }
    return branch;
}

sc_branch *sc_branch_ancestor(sc_branch *branch, uint32_t level)
{
    while (branch->level > level)
        branch = branch->parent;
    return branch;
}
