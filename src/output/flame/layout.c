#include "output/flame/layout.h"

#include <math.h>

#include "analysis/model/call_tree.h"

enum { MOST_GRAPHS = 5, MOST_ROWS = 120, MOST_BOXES = 4000 };
static const double LEAST_THREAD_SHARE = 0.05;
static const double LEAST_ROW_SHARE = 0.1; // That the labelled boxes of a graph's top row fill.

typedef struct {
    sc_call_node node;
    sc_call_node waits; // The same, of the off-CPU stacks alone.
    sc_flame_box box;
} pending_box;

typedef struct {
    const sc_thread *thread;
    uint64_t weight;
    bool leads;
} ranked_thread;

static uint64_t weight_of(const sc_flame *flame, const sc_stack *stack)
{
    if (stack->event != flame->first_event)
        return 0;
    return flame->counts_samples ? stack->samples : stack->weight;
}

static int compare_threads(const void *left, const void *right)
{
    const ranked_thread *a = left;
    const ranked_thread *b = right;
    int order =
        a->leads != b->leads ? SC_COMPARE(b->leads, a->leads) : SC_COMPARE(b->weight, a->weight);
    return order ? order : SC_COMPARE(a->thread, b->thread);
}

// Adds the graphs, without boxes, and returns each thread's graph. To be freed.
static uint32_t *assign_graphs(const sc_flame *flame, const sc_flame_style *style,
                               sc_flame_graphs *graphs)
{
    SC_ARRAY(ranked_thread) ranked = {0};
    for (size_t i = 0; i < flame->threads.count; i++) {
        const sc_thread *thread = &flame->threads.items[i];
        SC_PUSH(&ranked,
                (ranked_thread){thread, 0, style->main_thread_first && thread->tid == thread->pid});
    }
    uint64_t whole = 0;
    for (size_t i = 0; i < flame->profile->stacks.count; i++) {
        uint64_t weight = weight_of(flame, &flame->profile->stacks.items[i]);
        ranked.items[flame->thread_of_stack.items[i]].weight += weight;
        whole += weight;
    }
    SC_SORT(&ranked, compare_threads);

    uint32_t *graph_of = sc_alloc_zeroed(flame->threads.count, sizeof *graph_of);
    bool is_shared = false;
    for (size_t rank = 0; rank < ranked.count; rank++) {
        const ranked_thread *at = &ranked.items[rank];
        if (!at->weight)
            continue;
        if (!is_shared)
            SC_PUSH(graphs, (sc_flame_graph){at->thread});
        sc_flame_graph *graph = &graphs->items[graphs->count - 1];
        if (graph->thread_count++)
            graph->thread = NULL;
        graph_of[at->thread - flame->threads.items] = (uint32_t)graphs->count - 1;
        bool is_light =
            !at->leads && graphs->count > 1 && sc_share(at->weight, whole) < LEAST_THREAD_SHARE;
        is_shared |= style->one_graph ||
                     (style->min_percent > 0 && (is_light || graphs->count == MOST_GRAPHS));
    }
    SC_ARRAY_DEINIT(&ranked);
    return graph_of;
}

static void deinit_pending(pending_box *pending)
{
    SC_ARRAY_DEINIT(&pending->node.tails);
    SC_ARRAY_DEINIT(&pending->waits.tails);
}

typedef SC_ARRAY(pending_box) pending_boxes;

// Boxes are taken from the end, so the rest is added first and the heaviest callee last.
static void add_callees(const sc_flame *flame, pending_box *caller, double least_weight,
                        pending_boxes *pending)
{
    sc_call_nodes callees = sc_call_node_split(&caller->node, flame->functions, SC_TOP_DOWN);
    sc_call_nodes waits = sc_call_node_split(&caller->waits, flame->functions, SC_TOP_DOWN);
    sc_flame_box rest = {.start = caller->box.start, .level = caller->box.level + 1};
    size_t drawn = 0;
    for (; drawn < callees.count && (double)callees.items[drawn].weight >= least_weight; drawn++)
        rest.start += callees.items[drawn].weight;
    for (size_t i = drawn; i < callees.count; i++) {
        rest.weight += callees.items[i].weight;
        SC_ARRAY_DEINIT(&callees.items[i].tails);
    }
    if (rest.weight)
        SC_PUSH(pending, (pending_box){.box = rest});
    for (uint64_t start = rest.start; drawn--;) {
        pending_box callee = {callees.items[drawn]};
        for (size_t i = 0; i < waits.count; i++) {
            if (waits.items[i].function == callee.node.function) {
                callee.waits = waits.items[i];
                waits.items[i] = (sc_call_node){0};
            }
        }
        start -= callee.node.weight;
        callee.box = (sc_flame_box){callee.node.weight, callee.waits.weight, start, rest.level,
                                    callee.node.function};
        SC_PUSH(pending, callee);
    }
    for (size_t i = 0; i < waits.count; i++)
        SC_ARRAY_DEINIT(&waits.items[i].tails);
    SC_ARRAY_DEINIT(&waits);
    SC_ARRAY_DEINIT(&callees);
}

typedef struct {
    double least_share;
    uint32_t most_levels;
} limits;

static void add_boxes(const sc_flame *flame, const uint32_t *graph_of, uint32_t index,
                      limits within, sc_flame_graph *graph)
{
    pending_box root = {0};
    for (size_t i = 0; i < flame->profile->stacks.count; i++) {
        const sc_stack *stack = &flame->profile->stacks.items[i];
        sc_tail tail = {stack->frames, weight_of(flame, stack), stack->depth};
        if (!tail.weight || graph_of[flame->thread_of_stack.items[i]] != index)
            continue;
        sc_call_node_add(&root.node, tail);
        if (stack->flags & SC_SAMPLE_OFF_CPU)
            sc_call_node_add(&root.waits, tail);
    }
    root.box = (sc_flame_box){root.node.weight, root.waits.weight};
    double least_weight = (double)root.box.weight * within.least_share;
    pending_boxes pending = {0};
    SC_PUSH(&pending, root);
    while (pending.count) {
        pending_box next = pending.items[--pending.count];
        SC_PUSH(&graph->boxes, next.box);
        graph->rows = SC_MAX(graph->rows, next.box.level + 1);
        if (next.node.tails.count)
            add_callees(flame, &next, next.box.level < within.most_levels ? least_weight : INFINITY,
                        &pending);
        deinit_pending(&next);
    }
    SC_ARRAY_DEINIT(&pending);
}

// The highest level at which the boxes with labels fill enough of the width.
static uint32_t last_telling_level(const sc_flame_graph *graph, double label_share)
{
    uint64_t whole = graph->boxes.items[0].weight;
    uint64_t *labelled = sc_alloc_zeroed(graph->rows, sizeof *labelled);
    for (size_t i = 0; i < graph->boxes.count; i++) {
        const sc_flame_box *box = &graph->boxes.items[i];
        if (box->function && sc_share(box->weight, whole) >= label_share)
            labelled[box->level] += box->weight;
    }
    uint32_t level = graph->rows - 1;
    while (level && sc_share(labelled[level], whole) < LEAST_ROW_SHARE)
        level--;
    free(labelled);
    return level;
}

// Makes the boxes just above a level stand for all that is above it.
static void cut_above(sc_flame_graph *graph, uint32_t level)
{
    size_t kept = 0;
    for (size_t i = 0; i < graph->boxes.count; i++) {
        sc_flame_box box = graph->boxes.items[i];
        if (box.level > level)
            box.function = NULL;
        if (box.level <= level + 1)
            graph->boxes.items[kept++] = box;
    }
    graph->boxes.count = kept;
    graph->rows = SC_MIN(graph->rows, level + 2);
}

sc_flame_graphs sc_flame_lay_out(const sc_flame *flame, const sc_flame_style *style,
                                 sc_flame_narrowest narrowest)
{
    enum { SPARE_LEVELS = 3 };
    sc_flame_graphs graphs = {0};
    uint32_t *graph_of = assign_graphs(flame, style, &graphs);
    bool is_bounded = style->min_percent > 0;
    for (uint32_t i = 0; i < graphs.count; i++) {
        sc_flame_graph *graph = &graphs.items[i];
        limits within = {SC_MAX(narrowest.box, style->min_percent / 100),
                         is_bounded ? MOST_ROWS : UINT32_MAX};
        within.most_levels = style->max_depth ? style->max_depth : within.most_levels;
        do {
            graph->boxes.count = graph->rows = 0;
            add_boxes(flame, graph_of, i, within, graph);
            if (is_bounded && !style->max_depth)
                cut_above(graph, last_telling_level(graph, narrowest.label) + SPARE_LEVELS);
            within.least_share *= 3;
        } while (is_bounded && graph->boxes.count * graphs.count > MOST_BOXES &&
                 within.least_share < 1);
    }
    free(graph_of);
    return graphs;
}

void sc_flame_graphs_deinit(sc_flame_graphs *graphs)
{
    for (size_t i = 0; i < graphs->count; i++)
        SC_ARRAY_DEINIT(&graphs->items[i].boxes);
    SC_ARRAY_DEINIT(graphs);
}
