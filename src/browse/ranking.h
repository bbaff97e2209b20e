// The functions of a recording or a diff, in each of the orders that they can be listed in.
#ifndef SC_BROWSE_RANKING_H
#define SC_BROWSE_RANKING_H

#include "analysis/diff/diff.h"

#define SC_ORDER_WORDS "self|total|name|library"
typedef enum { SC_ORDER_SELF, SC_ORDER_TOTAL, SC_ORDER_NAME, SC_ORDER_LIBRARY, SC_ORDERS } sc_order;

typedef struct {
    const sc_function *function;
    uint64_t self; // These two are 0 in a diff.
    uint64_t total;
    const sc_diff_row *change; // NULL unless it is one.
} sc_ranked;

typedef SC_ARRAY(const sc_ranked *) sc_ranked_list;

typedef struct {
    sc_ranked *of; // By function number. One that is in no stack is zeroed.
    sc_ranked_list orders[SC_ORDERS];
} sc_ranking;

sc_ranking sc_ranking_of(const sc_functions *functions, const sc_stack_list *stacks);
// Changes that are more than noise come first, and of those the largest.
sc_ranking sc_ranking_of_diff(const sc_diff *diff);
void sc_ranking_deinit(sc_ranking *ranking);

#endif
