// The few subtrees that explain most of some threads' cost.
//
// A function that nearly all of a group of stacks goes through only passes its cost on if there is
// another such function below it. The deepest one, where the cost spreads out, names the subtree.
// Paths that part and meet again count together. The same is then done for each of its callees.
// In a standard library, though, the paths from different functions of the program stay apart.
#ifndef SC_ANALYSIS_SUMMARY_SUBTREES_H
#define SC_ANALYSIS_SUMMARY_SUBTREES_H

#include "analysis/model/call_tree.h"

typedef struct {
    const sc_function *function;
    const sc_function *entry; // The call that leads here from the subtree above; or NULL.
    // For a standard library's function, or a native one below a script: the program's own that led
    // to it, unless that is the subtree above or there are many; or NULL.
    const sc_function *caller;
    uint64_t weight;
    uint32_t thread; // An index into the threads that were given.
    uint32_t level;  // How many subtrees it is inside.
    uint32_t rank;   // 0 for the most telling. A subtree ranks after those that it is inside.
} sc_subtree;

// By thread. Each subtree is followed by those inside it, the heaviest first.
typedef SC_ARRAY(sc_subtree) sc_subtree_list;

typedef struct {
    const sc_functions *functions;
    const sc_stack_list *threads; // The stacks of each.
    uint32_t thread_count;
    uint64_t least_weight; // Of a subtree.
    uint32_t most_subtrees;
} sc_subtree_request;

sc_subtree_list sc_subtrees_find(const sc_subtree_request *request);

#endif
