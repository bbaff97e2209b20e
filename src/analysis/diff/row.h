// What a diff found out about one function.
#ifndef SC_ANALYSIS_DIFF_ROW_H
#define SC_ANALYSIS_DIFF_ROW_H

#include "analysis/diff/change.h"
#include "analysis/model/functions.h"
#include "analysis/summary/recipe.h"

typedef struct {
    const sc_function *function;
    sc_change self;
    sc_change total;
    sc_verdict verdict; // That of `self`, unless the one of `total` is the graver.
} sc_diff_row;

typedef SC_ARRAY(sc_diff_row) sc_diff_rows;

static inline bool sc_row_is_one_sided(const sc_diff_row *row)
{
    return row->total.before <= 0 || row->total.after <= 0;
}

// What the causes of a move are sought in, besides the stacks.
typedef struct {
    sc_diff_rows *rows;
    const sc_functions *functions;
    const sc_frames *frames;
    sc_chain_method chains[2]; // By side. None if its recordings do not tell.
} sc_comparison;

// A stack of either side, as it counts in a change.
typedef struct {
    const sc_stack *stack;
    double scale; // Turns its weight into a part of its side's mean; negative on the earlier side.
} sc_counted_stack;

typedef SC_ARRAY(sc_counted_stack) sc_counted_stacks;

static inline double sc_counted_weight(sc_counted_stack counted)
{
    return counted.scale * (double)counted.stack->weight;
}

// The part of a function's changes that one cause explains.
typedef struct {
    double self;
    double total;
} sc_moved;

#endif
