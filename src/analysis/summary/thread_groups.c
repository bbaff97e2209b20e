#include "analysis/summary/thread_groups.h"

#include "base/map.h"

enum { SMALLEST_POOL = 4 };

// Counts the threads by the index of their name.
static sc_map count_namesakes(const sc_stack_list *stacks)
{
    sc_map namesakes = {0};
    sc_map seen = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        if (!sc_map_find(&seen, (uintptr_t)stack->thread)) {
            sc_map_insert(&seen, (uintptr_t)stack->thread, 0);
            ++*sc_map_get(&namesakes, stack->thread->name->index, 0);
        }
    }
    sc_map_deinit(&seen);
    return namesakes;
}

static int compare_busiest_first(const void *left, const void *right)
{
    const sc_thread_group *a = left;
    const sc_thread_group *b = right;
    int order = SC_COMPARE(b->on_cpu.all.weight, a->on_cpu.all.weight);
    order = order ? order : SC_COMPARE(b->wanted_weight, a->wanted_weight);
    order = order ? order : SC_COMPARE(b->off_cpu.all.weight, a->off_cpu.all.weight);
    return order ? order : SC_COMPARE(a->seen_at, b->seen_at);
}

sc_thread_groups sc_thread_groups_of(const sc_stack_list *stacks)
{
    sc_thread_groups groups = {0};
    sc_map namesakes = count_namesakes(stacks);
    sc_map numbers = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        const sc_thread *thread = stack->thread;
        uint32_t count = *sc_map_get(&namesakes, thread->name->index, 0);
        bool is_pool = count >= SMALLEST_POOL;
        uint32_t number =
            sc_map_number(&numbers, is_pool ? (uintptr_t)thread->name : (uintptr_t)thread);
        if (number == groups.count)
            SC_PUSH(&groups, (sc_thread_group){thread, is_pool ? count : 1, number});
        sc_thread_group *group = &groups.items[number];
        sc_slice_add(stack->flags & SC_SAMPLE_OFF_CPU ? &group->off_cpu : &group->on_cpu, stack);
    }
    sc_map_deinit(&numbers);
    sc_map_deinit(&namesakes);
    return groups;
}

void sc_thread_groups_rank(sc_thread_groups *groups)
{
    SC_SORT(groups, compare_busiest_first);
}

void sc_thread_groups_deinit(sc_thread_groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        sc_slice_deinit(&groups->items[i].on_cpu);
        sc_slice_deinit(&groups->items[i].off_cpu);
    }
    SC_ARRAY_DEINIT(groups);
}
