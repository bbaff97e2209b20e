#include "analysis/model/call_tree.h"

#include "base/map.h"

sc_call_node sc_call_tree_root(const sc_stack_list *stacks)
{
    sc_call_node root = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        sc_call_node_add(&root, (sc_tail){stack->frames, stack->weight, stack->depth});
    }
    return root;
}

static int compare_heaviest_first(const void *left, const void *right)
{
    const sc_call_node *a = left;
    const sc_call_node *b = right;
    int order = SC_COMPARE(b->weight, a->weight);
    return order ? order : sc_function_compare(a->function, b->function);
}

sc_call_nodes sc_call_node_split(sc_call_node *node, const sc_functions *functions,
                                 sc_direction direction)
{
    sc_call_nodes children = {0};
    sc_map places = {0};
    for (size_t i = 0; i < node->tails.count; i++) {
        sc_tail tail = sc_call_node_tail(node, i);
        if (!tail.depth--)
            continue;
        sc_frame_id next = direction == SC_TOP_DOWN ? tail.frames[tail.depth] : *tail.frames++;
        uint32_t place = sc_map_number(&places, sc_function_number(functions, next));
        if (place == children.count)
            SC_PUSH(&children, (sc_call_node){sc_function_of(functions, next)});
        sc_call_node_add(&children.items[place], tail);
    }
    sc_map_deinit(&places);
    SC_ARRAY_DEINIT(&node->tails);
    SC_SORT(&children, compare_heaviest_first);
    return children;
}
