#include "analysis/waits/waits.h"

#include "base/keys.h"

// A thread only idles if it spends all but one part in this many listening.
enum { PARTS_OF_IDLE_THREAD = 20 };

typedef struct {
    uint32_t level;
    unsigned plumbing;    // The bits of all the frames that lead from there to the kernel.
    bool is_runtimes_own; // No code of the program's is in the stack.
} site;

void sc_waits_init(sc_waits *waits, const sc_profile *profile, const sc_functions *functions)
{
    *waits = (sc_waits){.profile = profile, .functions = functions, .plumbing = {functions}};
}

void sc_waits_deinit(sc_waits *waits)
{
    SC_ARRAY_DEINIT(&waits->list);
    sc_map_deinit(&waits->wait_of_stack);
    sc_plumbing_deinit(&waits->plumbing);
}

static const sc_function *function_at(const sc_waits *waits, const sc_stack *stack, uint32_t level)
{
    return sc_function_of(waits->functions, stack->frames[level]);
}

static unsigned plumbing_at(sc_waits *waits, const sc_stack *stack, uint32_t level)
{
    return sc_plumbing_of(&waits->plumbing, function_at(waits, stack, level));
}

// The first level whose frame has none of the bits, or the depth.
static site skip(sc_waits *waits, const sc_stack *stack, unsigned skipped)
{
    site found = {0};
    while (found.level < stack->depth && (plumbing_at(waits, stack, found.level) & skipped))
        found.plumbing |= plumbing_at(waits, stack, found.level++);
    return found;
}

static bool starts_kernel_thread(const sc_function *function)
{
    sc_span name = sc_name_span(function->name);
    return sc_span_starts_with(name, "ret_from_") || sc_span_is(name, "kthread");
}

// A runtime's own thread, or a stack that was cut off, has no caller outside the plumbing. It is
// named after its loop or else the caller of what blocks, and a kernel thread after its own
// function.
static uint32_t level_within_plumbing(sc_waits *waits, const sc_stack *stack)
{
    for (uint32_t level = 0; level < stack->depth; level++)
        if (plumbing_at(waits, stack, level) & SC_PLUMBING_IDLES)
            return level;
    uint32_t level = skip(waits, stack, SC_PLUMBING_SYSTEM | SC_PLUMBING_BLOCKS).level;
    if (level < stack->depth)
        return level;
    do
        level--;
    while (level && starts_kernel_thread(function_at(waits, stack, level)));
    return level;
}

static site site_of(sc_waits *waits, const sc_stack *stack)
{
    site found = skip(waits, stack, SC_PLUMBING);
    if (found.level < stack->depth)
        return found;
    found.level = level_within_plumbing(waits, stack);
    found.is_runtimes_own = !(stack->flags & SC_SAMPLE_CUT_SHORT) ||
                            function_at(waits, stack, stack->depth - 1)->origin.runtime;
    return found;
}

sc_stack_list sc_waits_trim(sc_waits *waits, const sc_stack_list *stacks, sc_arena *arena)
{
    sc_stack_list list = {
        sc_arena_copy(arena, (const void *)stacks->items, stacks->count * sizeof *stacks->items),
        stacks->count};
    for (size_t i = 0; i < list.count; i++) {
        sc_stack stack = *list.items[i];
        uint32_t level = site_of(waits, &stack).level;
        stack.frames += level;
        stack.depth -= level;
        list.items[i] = sc_arena_copy(arena, &stack, sizeof stack);
    }
    return list;
}

static bool is_open_ended(const sc_stack *stack, site at, unsigned bits)
{
    bits |= at.is_runtimes_own ? SC_PLUMBING_LISTENS : 0U;
    return (at.plumbing & bits) && !(at.plumbing & SC_PLUMBING_CALLS_OUT) &&
           !(stack->flags & SC_SAMPLE_PREEMPTED);
}

// The bits that make a wait of this thread idle. A loop that is not known by name shows only in
// that its thread does next to nothing else.
static unsigned idle_bits(sc_waits *waits, const sc_slice *off_cpu, uint64_t on_cpu_weight)
{
    const unsigned either = SC_PLUMBING_IDLES | SC_PLUMBING_LISTENS;
    uint64_t listening = 0;
    for (size_t i = 0; i < off_cpu->stacks.count; i++) {
        const sc_stack *stack = off_cpu->stacks.items[i];
        listening += is_open_ended(stack, site_of(waits, stack), either) ? stack->weight : 0;
    }
    uint64_t rest = off_cpu->all.weight - listening + on_cpu_weight;
    return rest <= listening / (PARTS_OF_IDLE_THREAD - 1) ? either : SC_PLUMBING_IDLES;
}

uint64_t sc_waits_wanted_weight(sc_waits *waits, const sc_slice *off_cpu, uint64_t on_cpu_weight)
{
    unsigned idle = idle_bits(waits, off_cpu, on_cpu_weight);
    uint64_t weight = 0;
    for (size_t i = 0; i < off_cpu->stacks.count; i++) {
        const sc_stack *stack = off_cpu->stacks.items[i];
        weight += is_open_ended(stack, site_of(waits, stack), idle) ? 0 : stack->weight;
    }
    return weight;
}

static const sc_function *call_of(const sc_waits *waits, const sc_stack *stack, site at)
{
    const sc_function *call = at.level ? function_at(waits, stack, at.level - 1) : NULL;
    return call && call->kind != SC_CODE_KERNEL ? call : NULL;
}

// One for each function and call. Preemption has no call of its own, and joins the function's
// first.
static uint32_t place_of(sc_waits *waits, sc_keys *keys, sc_u32_list *places, sc_wait wait,
                         bool is_preempted)
{
    uintptr_t own[] = {(uintptr_t)wait.function, (uintptr_t)wait.call, wait.is_idle};
    uint32_t any = sc_keys_number(keys, own, sizeof own[0]);
    uint32_t number = is_preempted ? any : sc_keys_number(keys, own, sizeof own);
    SC_EXTEND(places, keys->list.count);
    if (!places->items[number]) {
        SC_PUSH(&waits->list, wait);
        places->items[number] = (uint32_t)waits->list.count;
    }
    if (!places->items[any] && !wait.is_idle)
        places->items[any] = places->items[number];
    return places->items[number] - 1;
}

static void add_stack(sc_waits *waits, uint32_t place, const sc_stack *stack)
{
    sc_wait *wait = &waits->list.items[place];
    sc_tally_add(&wait->time, stack);
    wait->preempted_weight += stack->flags & SC_SAMPLE_PREEMPTED ? stack->weight : 0;
    if (waits->profile->wakings.count)
        sc_map_get(&waits->wait_of_stack, (uint64_t)(stack - waits->profile->stacks.items), place);
}

// Where the C library has no frame pointers, a chain ends in it or at one stray address above it.
static bool ends_at_system_call(sc_waits *waits, const sc_stack *stack)
{
    uint32_t first = skip(waits, stack, SC_PLUMBING_SYSTEM).level;
    uint32_t user_depth = stack->depth - first;
    return user_depth && plumbing_at(waits, stack, first) &&
           (user_depth == 1 ||
            (user_depth == 2 && !function_at(waits, stack, first + 1)->is_named));
}

void sc_waits_add(sc_waits *waits, uint32_t thread, const sc_slice *off_cpu, uint64_t on_cpu_weight)
{
    unsigned idle = idle_bits(waits, off_cpu, on_cpu_weight);
    sc_keys keys = {0};
    sc_u32_list places = {0}; // By key, plus one.
    for (int preempted = 0; preempted < 2; preempted++) {
        for (size_t i = 0; i < off_cpu->stacks.count; i++) {
            const sc_stack *stack = off_cpu->stacks.items[i];
            if (!!(stack->flags & SC_SAMPLE_PREEMPTED) != preempted)
                continue;
            site at = site_of(waits, stack);
            sc_wait wait = {
                .function = function_at(waits, stack, at.level),
                .call = preempted ? NULL : call_of(waits, stack, at),
                .thread = thread,
                .is_idle = is_open_ended(stack, at, idle),
                .is_known_loop = at.plumbing & SC_PLUMBING_IDLES,
            };
            waits->cut_off_weight += ends_at_system_call(waits, stack) ? stack->weight : 0;
            add_stack(waits, place_of(waits, &keys, &places, wait, preempted), stack);
        }
    }
    SC_ARRAY_DEINIT(&places);
    sc_keys_deinit(&keys);
}

// The innermost function of the kernel that is not the scheduler's own, such as hrtimer_wakeup.
static const sc_function *handler_of(const sc_waits *waits, const sc_stack *stack)
{
    static const char *const parts[] = {"trace", "wake_up", "ttwu", "wake_function"};
    for (uint32_t level = 0; level < stack->depth; level++) {
        const sc_function *function = function_at(waits, stack, level);
        bool is_own = false;
        for (size_t i = 0; i < SC_COUNT(parts); i++)
            is_own |= sc_span_contains(sc_name_span(function->name), parts[i]);
        if (!is_own)
            return function->kind == SC_CODE_KERNEL && function->is_named ? function : NULL;
    }
    return NULL;
}

static sc_waker waker_of(sc_waits *waits, const sc_stack *stack)
{
    site at = site_of(waits, stack);
    if ((stack->flags & SC_SAMPLE_IN_INTERRUPT) || (at.plumbing & SC_PLUMBING_INTERRUPT))
        return (sc_waker){NULL, handler_of(waits, stack)};
    return (sc_waker){stack->thread, function_at(waits, stack, at.level)};
}

// The threads of a pool share a name, and count as one waker.
static void find_wakers(sc_waits *waits)
{
    sc_keys keys = {0};
    sc_u64_list counts = {0};
    for (size_t i = 0; i < waits->profile->wakings.count; i++) {
        const sc_waking *waking = &waits->profile->wakings.items[i];
        const uint32_t *place = sc_map_find(&waits->wait_of_stack, waking->wait);
        if (!place)
            continue;
        sc_waker waker = waker_of(waits, &waking->waker);
        uintptr_t key[] = {*place, waker.thread ? (uintptr_t)waker.thread->name : 0,
                           (uintptr_t)waker.function};
        uint32_t number = sc_keys_number(&keys, key, sizeof key);
        SC_EXTEND(&counts, number + 1);
        waker.count = counts.items[number] += waking->waker.samples;
        if (waker.count > waits->list.items[*place].waker.count)
            waits->list.items[*place].waker = waker;
    }
    SC_ARRAY_DEINIT(&counts);
    sc_keys_deinit(&keys);
}

// Of the idle, those of the first threads come first: the one that waits longest matters least.
static int compare_waits(const void *left, const void *right)
{
    const sc_wait *a = left;
    const sc_wait *b = right;
    int order = SC_COMPARE(a->is_idle, b->is_idle);
    order = order || !a->is_idle ? order : SC_COMPARE(a->thread, b->thread);
    order = order ? order : SC_COMPARE(b->time.weight, a->time.weight);
    order = order ? order : SC_COMPARE(a->thread, b->thread);
    order = order ? order : sc_function_compare(a->function, b->function);
    if (order || !a->call || !b->call)
        return order ? order : SC_COMPARE(!a->call, !b->call);
    return sc_function_compare(a->call, b->call);
}

void sc_waits_finish(sc_waits *waits)
{
    find_wakers(waits);
    sc_map_deinit(&waits->wait_of_stack);
    SC_SORT(&waits->list, compare_waits);
}

sc_wait_weights sc_waits_weigh_rest(const sc_waits *waits, size_t first)
{
    sc_wait_weights rest = {0};
    for (size_t i = first; i < waits->list.count; i++) {
        const sc_wait *wait = &waits->list.items[i];
        *(wait->is_idle ? &rest.idle : &rest.wanted) += wait->time.weight;
    }
    return rest;
}

uint64_t sc_slice_weight_with(const sc_slice *slice, uint32_t flags)
{
    uint64_t weight = 0;
    for (size_t i = 0; i < slice->stacks.count; i++)
        weight += slice->stacks.items[i]->flags & flags ? slice->stacks.items[i]->weight : 0;
    return weight;
}
