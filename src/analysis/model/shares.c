#include "analysis/model/shares.h"

static int compare_heaviest_first(const void *left, const void *right)
{
    const sc_named_share *a = left;
    const sc_named_share *b = right;
    int order = SC_COMPARE(b->weight, a->weight);
    order = order ? order : sc_name_compare(a->name, b->name);
    return order ? order : SC_COMPARE(a->thread->tid, b->thread->tid);
}

sc_named_shares sc_shares_by(sc_share_kind kind, const sc_functions *functions,
                             const sc_stack_list *stacks)
{
    sc_named_shares shares = {0};
    sc_map numbers = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        const sc_thread *thread = stack->thread;
        const sc_name *name = kind == SC_BY_LIBRARY
                                  ? sc_function_of(functions, stack->frames[0])->library
                                  : thread->name;
        uint32_t number = sc_map_number(&numbers, kind == SC_BY_PROCESS  ? thread->pid
                                                  : kind == SC_BY_THREAD ? thread->tid
                                                                         : name->index);
        if (number == shares.count)
            SC_PUSH(&shares, (sc_named_share){name, thread});
        sc_named_share *share = &shares.items[number];
        if (kind != SC_BY_PROCESS || thread->tid == thread->pid)
            *share = (sc_named_share){name, thread, share->weight};
        share->weight += stack->weight;
    }
    sc_map_deinit(&numbers);
    SC_SORT(&shares, compare_heaviest_first);
    return shares;
}
