// No tree is built. Groups of stacks are split, and only those that may still be shown.
#include "analysis/summary/subtrees.h"

#include <math.h>

#include "base/map.h"

#define NEARLY_ALL 0.85
#define NONE UINT32_MAX

// The part of a stack that lies below the function of its group.
typedef struct {
    const sc_frame_id *frames;
    uint64_t weight;
    uint32_t depth;
} stack_tail;

typedef struct {
    SC_ARRAY(stack_tail) tails;
    uint64_t weight;
    uint32_t function; // What they all came through, or NONE.
    const sc_function *entry;
} group;

typedef SC_ARRAY(group) group_list;

typedef struct {
    group stacks; // Its tails are given up when it is chosen.
    sc_subtree subtree;
    uint32_t parent; // A candidate's index, or NONE.
} candidate;

// What the latest count found out about a function.
typedef struct {
    uint64_t weight;
    uint64_t innermost_weight; // Of the tails in which no other common function is below it.
    size_t last_tail;
} presence;

typedef struct {
    const sc_subtree_request *request;
    const sc_functions *functions;
    presence *presences;
    sc_u32_list present; // The functions whose presence is not zero.
    SC_ARRAY(candidate) candidates;
} search;

static void add_tail(group *stacks, stack_tail tail)
{
    SC_PUSH(&stacks->tails, tail);
    stacks->weight += tail.weight;
}

// Stacks lie all over memory, and waiting for them would take most of the time.
static stack_tail tail_at(const group *stacks, size_t index)
{
    if (index + SC_STACKS_AHEAD < stacks->tails.count) {
        const stack_tail *later = &stacks->tails.items[index + SC_STACKS_AHEAD];
        sc_frames_prefetch(later->frames, later->depth);
    }
    return stacks->tails.items[index];
}

// Returns the greatest weight that a function of the tail now has.
static uint64_t count_tail(search *s, stack_tail tail, size_t position)
{
    uint64_t most = 0;
    for (uint32_t level = 0; level < tail.depth; level++) {
        uint32_t function = sc_function_number(s->functions, tail.frames[level]);
        presence *seen = &s->presences[function];
        if (!seen->last_tail)
            SC_PUSH(&s->present, function);
        seen->weight += seen->last_tail == position ? 0 : tail.weight;
        seen->last_tail = position;
        most = SC_MAX(most, seen->weight);
    }
    return most;
}

// Gives up, with false, as soon as no function can turn out to be common.
static bool count_functions(search *s, const group *stacks)
{
    for (size_t i = 0; i < s->present.count; i++)
        s->presences[s->present.items[i]] = (presence){0};
    s->present.count = 0;
    uint64_t uncounted = stacks->weight;
    uint64_t most = 0;
    for (size_t i = 0; i < stacks->tails.count; i++) {
        stack_tail tail = tail_at(stacks, i);
        uint64_t most_in_tail = count_tail(s, tail, i + 1);
        most = SC_MAX(most, most_in_tail);
        uncounted -= tail.weight;
        if (sc_share(most + uncounted, stacks->weight) < NEARLY_ALL)
            return false;
    }
    return true;
}

// Forgets the weights of the functions that are not common. Returns whether any is.
static bool keep_common(search *s, uint64_t weight)
{
    bool has_common = false;
    for (size_t i = 0; i < s->present.count; i++) {
        uint32_t function = s->present.items[i];
        presence *seen = &s->presences[function];
        if (s->functions->list.items[function].is_named &&
            sc_share(seen->weight, weight) >= NEARLY_ALL)
            has_common = true;
        else
            seen->weight = 0;
    }
    return has_common;
}

// The tail's depth if it has no common function.
static uint32_t innermost_common_level(const search *s, stack_tail tail)
{
    uint32_t level = 0;
    while (level < tail.depth &&
           !s->presences[sc_function_number(s->functions, tail.frames[level])].weight)
        level++;
    return level;
}

// The common function that is innermost in most of the group, or NONE.
static uint32_t deepest_common_function(search *s, const group *stacks)
{
    if (!count_functions(s, stacks) || !keep_common(s, stacks->weight))
        return NONE;
    uint32_t deepest = NONE;
    uint64_t most = 0;
    for (size_t i = 0; i < stacks->tails.count; i++) {
        stack_tail tail = tail_at(stacks, i);
        uint32_t level = innermost_common_level(s, tail);
        if (level == tail.depth)
            continue;
        uint32_t function = sc_function_number(s->functions, tail.frames[level]);
        s->presences[function].innermost_weight += tail.weight;
        if (s->presences[function].innermost_weight > most) {
            most = s->presences[function].innermost_weight;
            deepest = function;
        }
    }
    return deepest;
}

// Parts the stacks that go through the deepest common function from the rest. A recursive function
// is cut at its innermost call, which leaves what it calls besides itself.
static void split_at(const search *s, const group *stacks, uint32_t function, group_list *out)
{
    group through = {.function = function, .entry = stacks->entry};
    group rest = {.function = NONE, .entry = stacks->entry};
    for (size_t i = 0; i < stacks->tails.count; i++) {
        stack_tail tail = tail_at(stacks, i);
        uint32_t common_level = innermost_common_level(s, tail);
        uint32_t level = common_level;
        while (level < tail.depth &&
               sc_function_number(s->functions, tail.frames[level]) != function)
            level++;
        bool goes_through = level < tail.depth;
        tail.depth = goes_through ? level : common_level;
        add_tail(goes_through ? &through : &rest, tail);
    }
    SC_PUSH(out, rest);
    SC_PUSH(out, through);
}

// Groups the stacks by the next function that has a name.
static void split_by_callee(const search *s, const group *stacks, group_list *out)
{
    sc_map places = {0};
    for (size_t i = 0; i < stacks->tails.count; i++) {
        stack_tail tail = tail_at(stacks, i);
        while (tail.depth && !sc_function_of(s->functions, tail.frames[tail.depth - 1])->is_named)
            tail.depth--;
        if (!tail.depth)
            continue;
        uint32_t callee = sc_function_number(s->functions, tail.frames[--tail.depth]);
        uint32_t place = *sc_map_get(&places, callee, (uint32_t)out->count);
        if (place == out->count)
            SC_PUSH(out, (group){.function = callee, .entry = stacks->entry});
        add_tail(&out->items[place], tail);
    }
    sc_map_deinit(&places);
}

// Makes the group a candidate, or a part of the sibling that has the same function.
static void offer(search *s, const group *stacks, const candidate *blank, size_t first_sibling)
{
    size_t at = first_sibling;
    while (at < s->candidates.count && s->candidates.items[at].stacks.function != stacks->function)
        at++;
    if (at == s->candidates.count)
        SC_PUSH(&s->candidates, *blank);
    candidate *offered = &s->candidates.items[at];
    if (stacks->weight > offered->stacks.weight)
        offered->subtree.entry = stacks->entry;
    for (size_t i = 0; i < stacks->tails.count; i++)
        add_tail(&offered->stacks, stacks->tails.items[i]);
    offered->stacks.function = stacks->function;
    offered->subtree.function = &s->functions->list.items[stacks->function];
    offered->subtree.weight = offered->stacks.weight;
}

// Follows each group down to where it spreads out, and offers it there. Frees the groups.
static void follow_groups(search *s, group_list *groups, candidate blank)
{
    size_t first_sibling = s->candidates.count;
    while (groups->count) {
        group stacks = groups->items[--groups->count];
        if (stacks.weight && stacks.weight >= s->request->least_weight) {
            uint32_t function = deepest_common_function(s, &stacks);
            if (function != NONE)
                split_at(s, &stacks, function, groups);
            else if (stacks.function == NONE)
                split_by_callee(s, &stacks, groups);
            else
                offer(s, &stacks, &blank, first_sibling);
        }
        SC_ARRAY_DEINIT(&stacks.tails);
    }
    SC_ARRAY_DEINIT(groups);
}

static void offer_thread(search *s, uint32_t thread)
{
    const sc_stack_list *stacks = &s->request->threads[thread];
    group whole = {.function = NONE};
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        add_tail(&whole, (stack_tail){stack->frames, stack->weight, stack->depth});
    }
    group_list groups = {0};
    SC_PUSH(&groups, whole);
    follow_groups(s, &groups,
                  (candidate){.subtree = {.thread = thread, .rank = NONE}, .parent = NONE});
}

static void choose(search *s, uint32_t index, uint32_t rank)
{
    candidate *chosen = &s->candidates.items[index];
    chosen->subtree.rank = rank;
    group_list callees = {0};
    split_by_callee(s, &chosen->stacks, &callees);
    SC_ARRAY_DEINIT(&chosen->stacks.tails);
    for (size_t i = 0; i < callees.count; i++)
        callees.items[i].entry = &s->functions->list.items[callees.items[i].function];
    sc_subtree inside = {
        .thread = chosen->subtree.thread, .level = chosen->subtree.level + 1, .rank = NONE};
    follow_groups(s, &callees, (candidate){.subtree = inside, .parent = index});
}

// Detail tells less than a new cause does, so each level of nesting halves a subtree's claim.
static bool tells_more(const sc_subtree *a, const sc_subtree *b)
{
    int order = SC_COMPARE(ldexp((double)a->weight, (int)b->level),
                           ldexp((double)b->weight, (int)a->level));
    return order ? order > 0 : sc_function_compare(a->function, b->function) < 0;
}

static uint32_t most_telling_candidate(const search *s)
{
    const candidate *candidates = s->candidates.items;
    uint32_t best = NONE;
    for (uint32_t i = 0; i < s->candidates.count; i++)
        if (candidates[i].subtree.rank == NONE &&
            (best == NONE || tells_more(&candidates[i].subtree, &candidates[best].subtree)))
            best = i;
    return best;
}

// Siblings are chosen heaviest first, so each goes after all that is inside its parent by now.
static void insert_in_outline(const search *s, uint32_t index, sc_subtree_list *outline)
{
    const candidate *chosen = &s->candidates.items[index];
    size_t at = 0;
    if (chosen->parent == NONE) {
        while (at < outline->count && outline->items[at].thread <= chosen->subtree.thread)
            at++;
    } else {
        uint32_t parent_rank = s->candidates.items[chosen->parent].subtree.rank;
        while (at < outline->count && outline->items[at++].rank != parent_rank)
            continue;
        while (at < outline->count && outline->items[at].level >= chosen->subtree.level)
            at++;
    }
    SC_RESERVE(outline, 1);
    memmove(&outline->items[at + 1], &outline->items[at],
            (outline->count++ - at) * sizeof *outline->items);
    outline->items[at] = chosen->subtree;
}

sc_subtree_list sc_subtrees_find(const sc_subtree_request *request)
{
    search s = {
        .request = request,
        .functions = request->functions,
        .presences = sc_alloc_zeroed(request->functions->list.count, sizeof(presence)),
    };
    for (uint32_t thread = 0; thread < request->thread_count; thread++)
        offer_thread(&s, thread);

    sc_subtree_list outline = {0};
    for (uint32_t rank = 0; rank < request->most_subtrees; rank++) {
        uint32_t best = most_telling_candidate(&s);
        if (best == NONE)
            break;
        choose(&s, best, rank);
        insert_in_outline(&s, best, &outline);
    }

    for (size_t i = 0; i < s.candidates.count; i++)
        SC_ARRAY_DEINIT(&s.candidates.items[i].stacks.tails);
    SC_ARRAY_DEINIT(&s.candidates);
    SC_ARRAY_DEINIT(&s.present);
    free(s.presences);
    return outline;
}
