#include "analysis/model/stack_tree.h"
#include "unit.h"

static uint32_t search_for_child(const sc_stack_tree *tree, uint32_t parent, uint32_t label)
{
    uint32_t node = 1;
    while (node < tree->nodes.count &&
           (tree->nodes.items[node].parent != parent || tree->nodes.items[node].label != label))
        node++;
    return node;
}

TEST(equal_prefixes_share_nodes_numbered_as_first_seen)
{
    uint64_t seed = 1;
    sc_stack_tree tree;
    sc_stack_tree_init(&tree);
    for (int stack = 0; stack < 500; stack++) {
        uint32_t node = SC_STACK_TREE_ROOT;
        for (uint64_t depth = next_random(&seed) % 8; depth; depth--) {
            uint32_t label = (uint32_t)(next_random(&seed) % 3);
            uint32_t expected = search_for_child(&tree, node, label);
            node = sc_stack_tree_child(&tree, node, label);
            assert_int_equal(node, expected);
        }
    }
    sc_stack_tree_deinit(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_prefixes_share_nodes_numbered_as_first_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
