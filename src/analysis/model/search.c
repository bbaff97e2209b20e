#include "analysis/model/search.h"

#include "samples/frames/patterns.h"

static bool has_capital(const char *text)
{
    for (; *text; text++) {
        if (*text >= 'A' && *text <= 'Z')
            return true;
        text += *text == '\\' && text[1];
    }
    return false;
}

static bool compile(sc_search *search, bool is_literal)
{
    sc_buffer pattern = {0};
    sc_buffer_add_text(&pattern, has_capital(search->text) ? "" : "(?i)");
    if (is_literal)
        sc_regex_add_literal(&pattern, sc_span_of(search->text));
    else
        sc_buffer_add_text(&pattern, search->text);
    const char *text = sc_buffer_text(&pattern);
    sc_error *error =
        sc_regex_list_add(&search->expression, &(sc_text_list){&text, 1, 1}, SC_MATCH_ANYWHERE);
    sc_error_destroy(error);
    sc_buffer_deinit(&pattern);
    return search->expression.count > 0;
}

sc_search sc_search_for(const char *text)
{
    sc_search search = {sc_span_copy(sc_span_of(text))};
    if (*text && !compile(&search, sc_pattern_is_only_name(sc_span_of(text))))
        compile(&search, true);
    return search;
}

void sc_search_deinit(sc_search *search)
{
    free(search->text);
    sc_regex_list_deinit(&search->expression);
    *search = (sc_search){0};
}

bool sc_search_matches(const sc_search *search, sc_span text)
{
    return search->expression.count &&
           (sc_span_is(text, search->text) || sc_regex_list_match(&search->expression, text));
}

bool *sc_search_functions(const sc_search *search, const sc_functions *functions)
{
    bool *matches = sc_alloc(functions->list.count, sizeof *matches);
    sc_map libraries = {0};
    for (size_t i = 0; i < functions->list.count; i++) {
        const sc_function *function = &functions->list.items[i];
        if (!sc_map_find(&libraries, function->library->index))
            sc_map_insert(&libraries, function->library->index,
                          sc_search_matches(search, sc_name_span(function->library)));
        matches[i] = *sc_map_get(&libraries, function->library->index, false) ||
                     sc_search_matches(search, sc_name_span(function->name)) ||
                     (function->short_name != function->name &&
                      sc_search_matches(search, sc_name_span(function->short_name)));
    }
    sc_map_deinit(&libraries);
    return matches;
}

// The function at a level of the tree, counted from 1.
static inline uint32_t number_at(const sc_functions *functions, sc_direction direction,
                                 const sc_stack *stack, uint32_t level)
{
    return sc_function_number(
        functions, stack->frames[direction == SC_TOP_DOWN ? stack->depth - level : level - 1]);
}

static int compare_heaviest_first(const void *left, const void *right)
{
    const sc_found_node *a = left;
    const sc_found_node *b = right;
    int order = SC_COMPARE(b->weight, a->weight);
    return order ? order : SC_COMPARE(a->seen_at, b->seen_at);
}

// A path is known by a hash. A collision would only make one match be passed over.
sc_found_nodes sc_search_tree(const bool *matches, const sc_functions *functions,
                              sc_direction direction, const sc_stack_list *stacks)
{
    sc_found_nodes found = {0};
    sc_map numbers = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        uint32_t level = 1;
        while (level <= stack->depth && !matches[number_at(functions, direction, stack, level)])
            level++;
        if (level > stack->depth)
            continue;
        uint64_t path = level;
        for (uint32_t at = 1; at <= level; at++)
            path = path * UINT64_C(0x9e3779b97f4a7c15) + number_at(functions, direction, stack, at);
        uint32_t number = sc_map_number(&numbers, path);
        if (number == found.nodes.count)
            SC_PUSH(&found.nodes, (sc_found_node){stack, 0, level, number});
        found.nodes.items[number].weight += stack->weight;
        found.weight += stack->weight;
    }
    sc_map_deinit(&numbers);
    SC_SORT(&found.nodes, compare_heaviest_first);
    return found;
}

sc_branch *sc_found_branch(sc_found_node node, sc_branches *tree)
{
    sc_branch *branch = tree->all.items[0];
    for (uint32_t level = 1; level <= node.level; level++) {
        uint32_t number = number_at(tree->functions, tree->direction, node.stack, level);
        branch = sc_branch_child(tree, branch, &tree->functions->list.items[number]);
    }
    return branch;
}
