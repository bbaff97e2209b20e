#include "output/flame/layout.h"

#include "analysis/model/call_tree.h"

typedef struct {
    sc_call_node node;
    sc_flame_box box;
} pending_box;

typedef SC_ARRAY(pending_box) pending_boxes;

static bool leads(const pending_box *graph)
{
    return graph->box.thread->tid == graph->box.thread->pid;
}

// Boxes are taken from the end.
static int compare_last_first(const void *left, const void *right, void *context)
{
    const pending_box *a = left;
    const pending_box *b = right;
    int order = *(const bool *)context ? SC_COMPARE(leads(a), leads(b)) : 0;
    order = order ? order : SC_COMPARE(a->node.weight, b->node.weight);
    return order ? order : SC_COMPARE(b->box.thread, a->box.thread);
}

static pending_boxes roots_of(const sc_flame *flame, const sc_flame_style *style)
{
    pending_boxes roots = {0};
    for (size_t i = 0;
         i < (style->one_graph ? SC_MIN(flame->threads.count, 1) : flame->threads.count); i++)
        SC_PUSH(&roots, (pending_box){.box.thread = &flame->threads.items[i]});
    for (size_t i = 0; i < flame->profile->stacks.count; i++) {
        const sc_stack *stack = &flame->profile->stacks.items[i];
        uint64_t weight = flame->counts_samples ? stack->samples : stack->weight;
        if (stack->event == flame->first_event)
            sc_call_node_add(
                &roots.items[style->one_graph ? 0 : flame->thread_of_stack.items[i]].node,
                (sc_tail){stack->frames, weight, stack->depth});
    }
    bool main_thread_first = style->main_thread_first;
    sc_sort_with(roots.items, roots.count, sizeof *roots.items, compare_last_first,
                 &main_thread_first);
    return roots;
}

static void add_callees(const sc_flame *flame, pending_box *caller, pending_boxes *pending)
{
    sc_call_nodes callees = sc_call_node_split(&caller->node, flame->functions, SC_TOP_DOWN);
    sc_flame_box box = {.start = caller->box.start, .level = caller->box.level + 1};
    for (size_t i = 0; i < callees.count; i++)
        box.start += callees.items[i].weight;
    for (size_t i = callees.count; i--;) {
        box.start -= callees.items[i].weight;
        box.function = callees.items[i].function;
        SC_PUSH(pending, (pending_box){callees.items[i], box});
    }
    SC_ARRAY_DEINIT(&callees);
}

void sc_flame_lay_out(const sc_flame *flame, const sc_flame_style *style, double least_share,
                      sc_flame_boxes *out)
{
    pending_boxes pending = roots_of(flame, style);
    double least_weight = 0;
    while (pending.count) {
        pending_box next = pending.items[--pending.count];
        next.box.weight = next.node.weight;
        if (!next.box.level)
            least_weight = (double)next.box.weight * SC_MAX(least_share, style->min_percent / 100);
        bool too_deep = style->max_depth && next.box.level > style->max_depth;
        if (next.box.weight && !too_deep && (double)next.box.weight >= least_weight) {
            SC_PUSH(out, next.box);
            add_callees(flame, &next, &pending);
        }
        SC_ARRAY_DEINIT(&next.node.tails);
    }
    SC_ARRAY_DEINIT(&pending);
}
