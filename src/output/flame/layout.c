#include "output/flame/layout.h"

// The model's tree again, with a function's kinds merged, and the threads too if they share a
// graph.
typedef struct {
    sc_stack_tree tree;
    SC_ARRAY(sc_flame_box) boxes; // By node.
    sc_u64_list kind_weights;     // By node: of the heaviest part, which gave the box its kind.
    sc_u32_list order;            // The nodes to draw, by parent and then from left to right.
    const sc_flame *flame;
    const sc_flame_style *style;
} merged_tree;

static uint64_t *sum_weights(const sc_flame *flame)
{
    uint64_t *weights = sc_alloc_zeroed(flame->tree.nodes.count, sizeof *weights);
    for (size_t i = 0; i < flame->samples.count; i++)
        if (flame->samples.items[i].event == flame->first_event)
            weights[flame->samples.items[i].node] += flame->samples.items[i].weight;
    for (size_t node = flame->tree.nodes.count - 1; node; node--)
        weights[flame->tree.nodes.items[node].parent] += weights[node];
    return weights;
}

static uint32_t merge_node(merged_tree *merged, uint32_t parent, uint32_t label, uint64_t weight)
{
    bool is_thread = parent == SC_STACK_TREE_ROOT;
    uint32_t thread = merged->style->one_graph ? 0 : label;
    uint32_t index = is_thread ? thread : label / SC_FLAME_KINDS;
    uint32_t node = sc_stack_tree_child(&merged->tree, parent, index);
    SC_EXTEND(&merged->boxes, node + 1);
    SC_EXTEND(&merged->kind_weights, node + 1);
    sc_flame_box *box = &merged->boxes.items[node];
    box->index = index;
    box->level = is_thread ? 0 : merged->boxes.items[parent].level + 1;
    box->weight += weight;
    if (weight > merged->kind_weights.items[node]) {
        merged->kind_weights.items[node] = weight;
        box->kind = (sc_flame_kind)(label % SC_FLAME_KINDS);
    }
    return node;
}

static void merge(merged_tree *merged)
{
    const sc_stack_tree *tree = &merged->flame->tree;
    uint64_t *weights = sum_weights(merged->flame);
    uint32_t *counterparts = sc_alloc_zeroed(tree->nodes.count, sizeof *counterparts);
    for (size_t i = 1; i < tree->nodes.count; i++) {
        sc_stack_node node = tree->nodes.items[i];
        if (weights[i])
            counterparts[i] = merge_node(merged, counterparts[node.parent], node.label, weights[i]);
    }
    free(counterparts);
    free(weights);
}

static void choose_nodes(merged_tree *merged, double least_share)
{
    size_t count = merged->tree.nodes.count;
    double *least_weights = sc_alloc(count, sizeof *least_weights);
    for (uint32_t node = 1; node < count; node++) {
        const sc_flame_box *box = &merged->boxes.items[node];
        least_weights[node] = box->level ? least_weights[merged->tree.nodes.items[node].parent]
                                         : (double)box->weight * least_share;
        bool too_deep = merged->style->max_depth && box->level > merged->style->max_depth;
        if (!too_deep && (double)box->weight >= least_weights[node])
            SC_PUSH(&merged->order, node);
    }
    free(least_weights);
}

static bool leads(const merged_tree *merged, const sc_flame_box *box)
{
    if (box->level || !merged->style->main_thread_first)
        return false;
    const sc_thread *thread = &merged->flame->threads.items[box->index];
    return thread->tid == thread->pid;
}

static int compare_nodes(const void *left, const void *right, void *context)
{
    const merged_tree *merged = context;
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    const sc_flame_box *box_a = &merged->boxes.items[a];
    const sc_flame_box *box_b = &merged->boxes.items[b];
    int order = SC_COMPARE(merged->tree.nodes.items[a].parent, merged->tree.nodes.items[b].parent);
    if (!order)
        order = SC_COMPARE(leads(merged, box_b), leads(merged, box_a));
    if (!order)
        order = SC_COMPARE(box_b->weight, box_a->weight);
    return order ? order : SC_COMPARE(box_a->index, box_b->index);
}

// Places each box, and yields for each node the end of its children's run in `order`.
static uint32_t *place(merged_tree *merged)
{
    uint32_t *children_end = sc_alloc_zeroed(merged->tree.nodes.count, sizeof *children_end);
    uint64_t start = 0;
    for (uint32_t i = 0; i < merged->order.count; i++) {
        uint32_t node = merged->order.items[i];
        uint32_t parent = merged->tree.nodes.items[node].parent;
        if (parent == SC_STACK_TREE_ROOT || !children_end[parent])
            start = merged->boxes.items[parent].start;
        merged->boxes.items[node].start = start;
        start += merged->boxes.items[node].weight;
        children_end[parent] = i + 1;
    }
    return children_end;
}

static void list_boxes(merged_tree *merged, sc_flame_boxes *out)
{
    uint32_t *children_end = place(merged);
    sc_u32_list pending = {0};
    SC_PUSH(&pending, SC_STACK_TREE_ROOT);
    while (pending.count) {
        uint32_t node = pending.items[--pending.count];
        if (node != SC_STACK_TREE_ROOT)
            SC_PUSH(out, merged->boxes.items[node]);
        for (uint32_t i = children_end[node]; i--;) {
            uint32_t child = merged->order.items[i];
            if (merged->tree.nodes.items[child].parent != node)
                break;
            SC_PUSH(&pending, child);
        }
    }
    SC_ARRAY_DEINIT(&pending);
    free(children_end);
}

void sc_flame_lay_out(const sc_flame *flame, const sc_flame_style *style, double least_share,
                      sc_flame_boxes *out)
{
    merged_tree merged = {.flame = flame, .style = style};
    sc_stack_tree_init(&merged.tree);
    merge(&merged);
    choose_nodes(&merged, SC_MAX(least_share, style->min_percent / 100));
    sc_sort_with(merged.order.items, merged.order.count, sizeof *merged.order.items, compare_nodes,
                 &merged);
    list_boxes(&merged, out);
    sc_stack_tree_deinit(&merged.tree);
    SC_ARRAY_DEINIT(&merged.boxes);
    SC_ARRAY_DEINIT(&merged.kind_weights);
    SC_ARRAY_DEINIT(&merged.order);
}
