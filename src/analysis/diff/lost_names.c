// Unnamed code may have taken over the cost of functions that vanished: first of its own library,
// and then, if it is itself new or belongs to no file, of any. And the same the other way.
#include "analysis/diff/lost_names.h"

#include <math.h>

// Each is indexed by whether the change is a rise.
typedef struct {
    double named[2];
    double unnamed[2];
} pool;

static bool may_trade(const sc_diff_row *row, bool across_libraries)
{
    const sc_function *function = row->function;
    if (sc_row_is_one_sided(row))
        return true;
    if (!function->is_named)
        return !across_libraries || sc_span_is(sc_name_span(function->library), "unknown");
    // A runtime's log can name a function in one sample and miss it in the next.
    return !across_libraries && function->kind != SC_CODE_NATIVE &&
           function->kind != SC_CODE_KERNEL;
}

// Named functions trade only what is left when their rises and falls have cancelled each other.
static double part_that_moved(const pool *sums, bool is_named, bool is_rise)
{
    double offered[2];
    for (int way = 0; way < 2; way++)
        offered[way] = sums->unnamed[way] + fmax(sums->named[way] - sums->named[!way], 0);
    if (offered[is_rise] <= 0)
        return 0;
    double part = fmin(offered[0], offered[1]) / offered[is_rise];
    return is_named ? part * fmax(1 - sums->named[!is_rise] / sums->named[is_rise], 0) : part;
}

static void trade(const sc_diff_rows *rows, const sc_functions *functions, bool across_libraries,
                  double *moved)
{
    SC_ARRAY(pool) pools = {0};
    sc_map numbers = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < rows->count; i++) {
            const sc_function *function = rows->items[i].function;
            double *own = &moved[function - functions->list.items];
            double left = sc_change_amount(rows->items[i].self) - *own;
            if (fabs(left) <= 0 || !may_trade(&rows->items[i], across_libraries))
                continue;
            uint32_t number =
                sc_map_number(&numbers, across_libraries ? 0 : function->library->index);
            SC_EXTEND(&pools, number + 1);
            pool *sums = &pools.items[number];
            if (pass == 0)
                (function->is_named ? sums->named : sums->unnamed)[left > 0] += fabs(left);
            else
                *own += left * part_that_moved(sums, function->is_named, left > 0);
        }
    }
    sc_map_deinit(&numbers);
    SC_ARRAY_DEINIT(&pools);
}

double *sc_lost_names_explain(const sc_diff_rows *rows, const sc_functions *functions,
                              bool *out_is_lost)
{
    double *moved = sc_alloc_zeroed(functions->list.count, sizeof *moved);
    trade(rows, functions, false, moved);
    trade(rows, functions, true, moved);
    for (size_t i = 0; i < rows->count; i++) {
        const sc_diff_row *row = &rows->items[i];
        size_t number = (size_t)(row->function - functions->list.items);
        out_is_lost[number] =
            !row->function->is_named && 2 * fabs(moved[number]) > fabs(sc_change_amount(row->self));
    }
    return moved;
}
