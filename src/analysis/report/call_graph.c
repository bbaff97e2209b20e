#include "analysis/report/call_graph.h"

#include "base/buckets.h"

// The tails that go on with the same row: a range of the walk's.
struct sc_graph_branch {
    size_t start;
    size_t count;
    uint64_t weight;
    uint64_t parent_weight;
    uint32_t depth;
    bool is_last;
};

// Counts a tail into `places`, and also stores it if there is room for it.
static inline void add_tail(const sc_path *path, uint32_t start, size_t *place, sc_tail *tails)
{
    if (tails)
        tails[*place] = (sc_tail){path->steps + start, path->steps + path->length, path->weight};
    ++*place;
}

static void find_sampled_tails(const sc_rows *rows, const bool *is_wanted, size_t *places,
                               sc_tail *tails)
{
    for (size_t i = 0; i < rows->paths.count; i++) {
        const sc_path *path = &rows->paths.items[i];
        sc_step leaf = path->steps[rows->starts_at_leaf ? 0 : path->length - 1];
        if (path->length > 1 && leaf % 2 == 0 && is_wanted[leaf / 2])
            add_tail(path, rows->starts_at_leaf ? 1 : 0, &places[leaf / 2], tails);
    }
}

static void find_tails(const sc_rows *rows, const bool *is_wanted, size_t *places, sc_tail *tails)
{
    if (!rows->adds_callers) {
        find_sampled_tails(rows, is_wanted, places, tails);
        return;
    }
    uint32_t *last_path = sc_alloc_zeroed(rows->rows.count, sizeof *last_path);
    for (uint32_t i = 0; i < rows->paths.count; i++) {
        const sc_path *path = &rows->paths.items[i];
        for (uint32_t at = 0; at + 1 < path->length; at++) {
            uint32_t row = path->steps[at] / 2;
            if (path->steps[at] % 2 || !is_wanted[row] || last_path[row] == i + 1)
                continue;
            last_path[row] = i + 1;
            add_tail(path, at + 1, &places[row], tails);
        }
    }
    free(last_path);
}

void sc_call_graphs_init(sc_call_graphs *graphs, const sc_rows *rows, const bool *is_wanted)
{
    sc_buckets by_row = sc_buckets_create(rows->rows.count);
    find_tails(rows, is_wanted, by_row.counts, NULL);
    sc_tail *tails = sc_alloc(sc_buckets_settle(by_row), sizeof *tails);
    find_tails(rows, is_wanted, by_row.places, tails);
    *graphs = (sc_call_graphs){rows, by_row.starts, tails};
}

void sc_call_graphs_deinit(sc_call_graphs *graphs)
{
    free(graphs->starts);
    free(graphs->tails);
    *graphs = (sc_call_graphs){0};
}

// The walk takes branches from the end, so the first to be shown goes last.
static int lightest_first(const void *a, const void *b)
{
    const sc_graph_branch *x = a;
    const sc_graph_branch *y = b;
    return x->weight != y->weight ? SC_COMPARE(x->weight, y->weight)
                                  : SC_COMPARE(y->start, x->start);
}

// Groups a range of tails by their next row, keeping their order, and queues a branch for each
// group. Tails that have ended drop out.
static void divide(sc_graph_walk *walk, const sc_graph_branch *parent)
{
    sc_tail *tails = walk->tails.items + parent->start;
    uint32_t *branch_of_row = walk->branch_of_row.items;
    size_t first = walk->waiting.count;
    walk->scratch.count = 0;
    for (size_t i = 0; i < parent->count; i++) {
        if (tails[i].next == tails[i].end)
            continue;
        uint32_t *number = &branch_of_row[*tails[i].next / 2];
        if (!*number) {
            SC_PUSH(&walk->waiting,
                    (sc_graph_branch){.parent_weight = parent->weight, .depth = parent->depth + 1});
            *number = (uint32_t)(walk->waiting.count - first);
        }
        walk->waiting.items[first + *number - 1].count++;
        walk->waiting.items[first + *number - 1].weight += tails[i].weight;
        SC_PUSH(&walk->scratch, tails[i]);
    }
    sc_graph_branch *branches = walk->waiting.items + first;
    size_t branch_count = walk->waiting.count - first;
    size_t end = parent->start;
    for (size_t i = 0; i < branch_count; i++)
        branches[i].start = end += branches[i].count;
    for (size_t i = walk->scratch.count; i-- > 0;) {
        sc_tail tail = walk->scratch.items[i];
        walk->tails.items[--branches[branch_of_row[*tail.next / 2] - 1].start] = tail;
    }
    for (size_t i = 0; i < branch_count; i++)
        branch_of_row[*walk->tails.items[branches[i].start].next / 2] = 0;
    sc_sort(branches, branch_count, sizeof *branches, lightest_first);
    branches[0].is_last = true;
}

void sc_graph_walk_start(sc_graph_walk *walk, const sc_call_graphs *graphs, uint32_t row,
                         sc_graph_limits limits)
{
    walk->limits = limits;
    walk->whole = graphs->rows->whole;
    walk->waiting.count = walk->tails.count = 0;
    size_t count = graphs->starts[row + 1] - graphs->starts[row];
    if (!count || !limits.most_depth)
        return;
    SC_EXTEND(&walk->branch_of_row, graphs->rows->rows.count);
    SC_RESERVE(&walk->tails, count);
    memcpy(walk->tails.items, graphs->tails + graphs->starts[row], count * sizeof *graphs->tails);
    divide(walk, &(sc_graph_branch){.count = count, .weight = graphs->rows->rows.items[row].total});
}

// How far all the tails agree, up to `end`, given that they do up to `start`.
static size_t agreement(const sc_tail *tails, size_t count, size_t start, size_t end)
{
    for (size_t i = 1; i < count && end > start; i++) {
        size_t most = SC_MIN(end, (size_t)(tails[i].end - tails[i].next));
        end = start;
        while (end < most && tails[i].next[end] / 2 == tails[0].next[end] / 2)
            end++;
    }
    return end;
}

// Looks twice as far each time. In a recursion most tails agree for long, and following each to its
// end before the one that parts at once would cost their whole length at every node.
static size_t shared_length(const sc_tail *tails, size_t count)
{
    size_t most = (size_t)(tails[0].end - tails[0].next);
    for (size_t length = count == 1 ? most : 1;;) {
        size_t reach = SC_MIN(2 * length, most);
        length = agreement(tails, count, length, reach);
        if (length < reach || length == most)
            return length;
    }
}

static bool is_below(uint64_t weight, uint64_t whole, double percent)
{
    return weight != whole && 100.0 * (double)weight / (double)whole < percent;
}

static bool is_pruned(const sc_graph_walk *walk, const sc_graph_branch *branch)
{
    return is_below(branch->weight, branch->parent_weight, walk->limits.least_percent) ||
           is_below(branch->weight, walk->whole, walk->limits.least_percent_of_whole);
}

bool sc_graph_walk_next(sc_graph_walk *walk, sc_graph_node *out)
{
    sc_graph_branch branch;
    do {
        if (!walk->waiting.count)
            return false;
        branch = walk->waiting.items[--walk->waiting.count];
    } while (is_pruned(walk, &branch));

    sc_tail *tails = walk->tails.items + branch.start;
    *out = (sc_graph_node){
        .steps = tails[0].next,
        .length = (uint32_t)shared_length(tails, branch.count),
        .depth = branch.depth,
        .weight = branch.weight,
        .parent_weight = branch.parent_weight,
        .is_last = branch.is_last,
    };
    for (size_t i = 0; i < branch.count; i++) {
        tails[i].next += out->length;
        if (tails[i].next == tails[i].end)
            out->hits += tails[i].weight;
        else
            out->has_children = true;
    }
    if (out->has_children && branch.depth < walk->limits.most_depth)
        divide(walk, &branch);
    return true;
}

void sc_graph_walk_deinit(sc_graph_walk *walk)
{
    SC_ARRAY_DEINIT(&walk->tails);
    SC_ARRAY_DEINIT(&walk->scratch);
    SC_ARRAY_DEINIT(&walk->waiting);
    SC_ARRAY_DEINIT(&walk->branch_of_row);
}
