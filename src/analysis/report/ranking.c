#include "analysis/report/ranking.h"

#include "base/parallel_sort.h"

typedef struct {
    uint32_t last_path; // Plus one.
    uint32_t parent_plus_one;
    bool has_several_parents;
} step_state;

// As in simpleperf, a row's parent in a path is the row before it, counting only first occurrences,
// and not the last step.
static void mark_duplicates(sc_rows *rows)
{
    step_state *states = sc_alloc_zeroed(2 * rows->rows.count, sizeof *states);
    for (uint32_t i = 0; i < rows->paths.count; i++) {
        const sc_path *path = &rows->paths.items[i];
        uint32_t parent_plus_one = 0;
        for (uint32_t at = 0; at + 1 < path->length; at++) {
            step_state *state = &states[path->steps[at]];
            if (state->last_path == i + 1)
                continue;
            state->last_path = i + 1;
            if (!state->parent_plus_one)
                state->parent_plus_one = parent_plus_one;
            state->has_several_parents |=
                parent_plus_one && state->parent_plus_one != parent_plus_one;
            parent_plus_one = path->steps[at] + 1;
        }
    }
    for (size_t row = 0; row < rows->rows.count; row++)
        rows->rows.items[row].is_duplicate =
            states[2 * row].parent_plus_one && !states[2 * row].has_several_parents;
    free(states);
}

// All that decides a row's place, side by side: most rows tie on their weights.
typedef struct {
    uint64_t total;
    uint64_t self;
    uint32_t row;
    uint32_t key_count : 31;
    uint32_t is_duplicate : 1;
    sc_key_value keys[];
} standing;

static int heaviest_first(const void *a, const void *b)
{
    const standing *x = *(const standing *const *)a;
    const standing *y = *(const standing *const *)b;
    if (x->total != y->total)
        return SC_COMPARE(y->total, x->total);
    if (x->is_duplicate != y->is_duplicate)
        return SC_COMPARE(x->is_duplicate, y->is_duplicate);
    if (x->self != y->self)
        return SC_COMPARE(y->self, x->self);
    return sc_key_values_compare(x->keys, y->keys, x->key_count);
}

static const standing *standing_of(const sc_rows *rows, uint32_t index, const sc_sort_keys *keys,
                                   sc_arena *arena)
{
    const sc_row *row = &rows->rows.items[index];
    standing *made = sc_arena_alloc(arena, 1, sizeof *made + keys->count * sizeof *made->keys);
    *made = (standing){row->total, row->self, index, keys->count & INT32_MAX, row->is_duplicate};
    for (size_t i = 0; i < keys->count; i++)
        made->keys[i] = sc_sort_key_value(keys->items[i], &row->subject);
    return made;
}

void sc_rows_rank(sc_rows *rows, const sc_sort_keys *keys, unsigned jobs)
{
    if (rows->paths.count && rows->adds_callers)
        mark_duplicates(rows);
    sc_arena arena = {0};
    SC_ARRAY(const standing *) standings = {0};
    for (uint32_t i = 0; i < rows->rows.count; i++)
        if (rows->rows.items[i].is_listed)
            SC_PUSH(&standings, standing_of(rows, i, keys, &arena));
    sc_parallel_sort(jobs, (void *)standings.items, standings.count, sizeof *standings.items,
                     heaviest_first);
    for (size_t i = 0; i < standings.count; i++)
        SC_PUSH(&rows->order, standings.items[i]->row);
    SC_ARRAY_DEINIT(&standings);
    sc_arena_deinit(&arena);
}
