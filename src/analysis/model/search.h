// Finding what is being typed, by the rules of the flame graph's page: case matters only if the
// text has a capital, and what is not a regular expression is taken literally.
#ifndef SC_ANALYSIS_MODEL_SEARCH_H
#define SC_ANALYSIS_MODEL_SEARCH_H

#include "analysis/model/branches.h"
#include "base/regex.h"

// A zeroed one matches nothing.
typedef struct {
    char *text;
    sc_regex_list expression;
} sc_search;

sc_search sc_search_for(const char *text);
void sc_search_deinit(sc_search *search);

bool sc_search_matches(const sc_search *search, sc_span text);
// By name, short name or library; a pasted name always matches. By function number, to be freed.
SC_NEVER_NULL bool *sc_search_functions(const sc_search *search, const sc_functions *functions);

// A node of a call tree that matches, and is not inside another that does.
typedef struct {
    const sc_stack *stack; // One that leads there.
    uint64_t weight;
    uint32_t level;
    uint32_t seen_at;
} sc_found_node;

typedef struct {
    SC_ARRAY(sc_found_node) nodes; // The heaviest first.
    uint64_t weight;               // Of the stacks through a match.
} sc_found_nodes;

sc_found_nodes sc_search_tree(const bool *matches, const sc_functions *functions,
                              sc_direction direction, const sc_stack_list *stacks);
// The tree must have the same functions, direction and stacks.
SC_NEVER_NULL sc_branch *sc_found_branch(sc_found_node node, sc_branches *tree);

#endif
