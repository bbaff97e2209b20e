#include "browse/ranking.h"

#include <math.h>

static int compare_changes(sc_change a, sc_change b)
{
    int order =
        SC_COMPARE(sc_verdict_direction(b.verdict) != 0, sc_verdict_direction(a.verdict) != 0);
    return order ? order : SC_COMPARE(fabs(sc_change_amount(b)), fabs(sc_change_amount(a)));
}

static int compare_self(const sc_ranked *a, const sc_ranked *b)
{
    return a->change ? compare_changes(a->change->self, b->change->self)
                     : SC_COMPARE(b->self, a->self);
}

static int compare_total(const sc_ranked *a, const sc_ranked *b)
{
    return a->change ? compare_changes(a->change->total, b->change->total)
                     : SC_COMPARE(b->total, a->total);
}

static int compare(const void *left, const void *right, void *context)
{
    const sc_ranked *a = *(const sc_ranked *const *)left;
    const sc_ranked *b = *(const sc_ranked *const *)right;
    sc_order by = *(const sc_order *)context;
    int order =
        by == SC_ORDER_TOTAL     ? compare_total(a, b)
        : by == SC_ORDER_NAME    ? sc_name_compare(a->function->short_name, b->function->short_name)
        : by == SC_ORDER_LIBRARY ? sc_name_compare(a->function->library, b->function->library)
                                 : 0;
    order = order ? order : compare_self(a, b);
    order = order ? order : compare_total(a, b);
    return order ? order : sc_function_compare(a->function, b->function);
}

static void rank(sc_ranking *ranking, size_t count)
{
    for (sc_order by = 0; by < SC_ORDERS; by++) {
        sc_ranked_list *list = &ranking->orders[by];
        for (size_t i = 0; i < count; i++)
            if (ranking->of[i].function)
                SC_PUSH(list, &ranking->of[i]);
        sc_sort_with((void *)list->items, list->count, sizeof *list->items, compare, &by);
    }
}

sc_ranking sc_ranking_of(const sc_functions *functions, const sc_stack_list *stacks)
{
    sc_ranking ranking = {sc_alloc_zeroed(functions->list.count, sizeof(sc_ranked))};
    sc_costs costs = {0};
    sc_costs_count(&costs, functions, stacks);
    for (size_t i = 0; i < functions->list.count; i++)
        ranking.of[i] =
            (sc_ranked){costs.of[i].function, costs.of[i].self.weight, costs.of[i].total.weight};
    sc_costs_deinit(&costs);
    rank(&ranking, functions->list.count);
    return ranking;
}

sc_ranking sc_ranking_of_diff(const sc_diff *diff)
{
    sc_ranking ranking = {sc_alloc_zeroed(diff->functions.list.count, sizeof(sc_ranked))};
    for (size_t i = 0; i < diff->rows.count; i++) {
        const sc_diff_row *row = &diff->rows.items[i];
        ranking.of[row->function - diff->functions.list.items] =
            (sc_ranked){row->function, .change = row};
    }
    rank(&ranking, diff->functions.list.count);
    return ranking;
}

void sc_ranking_deinit(sc_ranking *ranking)
{
    free(ranking->of);
    for (sc_order by = 0; by < SC_ORDERS; by++)
        SC_ARRAY_DEINIT(&ranking->orders[by]);
}
