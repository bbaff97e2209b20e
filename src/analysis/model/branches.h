// A call tree that keeps what has been split, for views that wander about in it. It can hold the
// earlier side of a comparison beside the later.
#ifndef SC_ANALYSIS_MODEL_BRANCHES_H
#define SC_ANALYSIS_MODEL_BRANCHES_H

#include "analysis/model/call_tree.h"

typedef enum { SC_NOW, SC_BEFORE, SC_SIDES } sc_side;

typedef struct sc_branch sc_branch;
struct sc_branch {
    const sc_function *function; // NULL for the root.
    sc_branch *parent;
    uint32_t level;
    bool has_children;
    uint64_t own;                   // The weight that ends here, now.
    sc_call_node sides[SC_SIDES];   // Only their weights last.
    SC_ARRAY(sc_branch *) children; // Use `sc_branch_split` first. The heaviest come first.
};

typedef struct {
    const sc_functions *functions;
    sc_direction direction;
    SC_ARRAY(sc_branch *) all; // The root is the first.
    sc_arena arena;
} sc_branches;

// `before` is empty unless it is a comparison.
void sc_branches_init(sc_branches *tree, const sc_functions *functions, sc_direction direction,
                      const sc_stack_list *now, const sc_stack_list *before);
void sc_branches_deinit(sc_branches *tree);

static inline uint64_t sc_branch_weight(const sc_branch *branch)
{
    return branch->sides[SC_NOW].weight;
}

static inline bool sc_branch_is_split(const sc_branch *branch)
{
    return branch->children.count || !branch->has_children;
}

// Makes its children, unless that has been done.
void sc_branch_split(sc_branches *tree, sc_branch *branch);
// NULL if it has none for the function of that name and library.
sc_branch *sc_branch_child(sc_branches *tree, sc_branch *branch, const sc_function *function);
// Follows the heaviest children for as long as they outweigh their parents' own cost, and hold a
// hundredth of the branch.
SC_NEVER_NULL sc_branch *sc_branch_heaviest_end(sc_branches *tree, sc_branch *branch);
// `branch` itself if it is not below that level.
SC_NEVER_NULL sc_branch *sc_branch_ancestor(sc_branch *branch, uint32_t level);

#endif
