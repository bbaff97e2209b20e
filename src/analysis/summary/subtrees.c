// Only the nodes that may still be shown are split.
#include "analysis/summary/subtrees.h"

#include <math.h>

#include "base/map.h"

#define NEARLY_ALL 0.85
#define NONE UINT32_MAX

typedef struct {
    sc_call_node node; // Its function is what all its stacks came through, or NULL.
    const sc_function *entry;
    const sc_function *caller; // The last of the program's own functions on the way, or NULL.
    bool has_many_callers;
} group;

typedef SC_ARRAY(group) group_list;

typedef struct {
    sc_call_node node; // Its tails are given up when it is chosen.
    sc_subtree subtree;
    const sc_function *caller; // As its groups', where it is in a standard library.
    uint32_t parent;           // A candidate's index, or NONE.
} candidate;

// What the latest count found out about a function.
typedef struct {
    uint64_t weight;
    uint64_t innermost_weight; // Of the tails in which no other common function is below it.
    sc_visit visit;
} presence;

typedef struct {
    const sc_subtree_request *request;
    const sc_functions *functions;
    bool has_scripts; // Among the functions that were last counted.
    presence *presences;
    sc_u32_list present; // The functions whose presence is not zero.
    SC_ARRAY(candidate) candidates;
} search;

// Returns the greatest weight that a function of the tail now has.
static uint64_t count_tail(search *s, sc_tail tail, size_t position)
{
    uint64_t most = 0;
    for (uint32_t level = 0; level < tail.depth; level++) {
        uint32_t function = sc_function_number(s->functions, tail.frames[level]);
        presence *seen = &s->presences[function];
        if (!seen->visit.last_stack)
            SC_PUSH(&s->present, function);
        seen->weight += sc_is_first_visit(&seen->visit, position) ? tail.weight : 0;
        most = SC_MAX(most, seen->weight);
    }
    return most;
}

// Gives up, with false, as soon as no function can turn out to be common.
static bool count_functions(search *s, const sc_call_node *stacks)
{
    for (size_t i = 0; i < s->present.count; i++)
        s->presences[s->present.items[i]] = (presence){0};
    s->present.count = 0;
    uint64_t uncounted = stacks->weight;
    uint64_t most = 0;
    for (size_t i = 0; i < stacks->tails.count; i++) {
        sc_tail tail = sc_call_node_tail(stacks, i);
        uint64_t most_in_tail = count_tail(s, tail, i);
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
    s->has_scripts = false;
    for (size_t i = 0; i < s->present.count; i++) {
        uint32_t function = s->present.items[i];
        presence *seen = &s->presences[function];
        s->has_scripts |= s->functions->list.items[function].origin.is_script;
        if (s->functions->list.items[function].is_named &&
            sc_share(seen->weight, weight) >= NEARLY_ALL)
            has_common = true;
        else
            seen->weight = 0;
    }
    return has_common;
}

// The tail's depth if it has no common function.
static uint32_t innermost_common_level(const search *s, sc_tail tail)
{
    uint32_t level = 0;
    while (level < tail.depth &&
           !s->presences[sc_function_number(s->functions, tail.frames[level])].weight)
        level++;
    return level;
}

// The common function that is innermost in most of the group, or NONE.
static uint32_t deepest_common_function(search *s, const sc_call_node *stacks)
{
    if (!count_functions(s, stacks) || !keep_common(s, stacks->weight))
        return NONE;
    uint32_t deepest = NONE;
    uint64_t most = 0;
    for (size_t i = 0; i < stacks->tails.count; i++) {
        sc_tail tail = sc_call_node_tail(stacks, i);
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

// The groups that one is being divided into, by their callers.
typedef struct {
    group blank;
    group_list parts;
    sc_map places;
    uint32_t last_place;
} division;

// To a script, native code is a library too.
static bool takes_over(const sc_function *function, const sc_function *caller)
{
    return sc_function_is_own(function) &&
           (function->origin.is_script || !caller || !caller->origin.is_script);
}

// The last function to take over in a tail, down to `level`; or else `caller`.
static const sc_function *caller_in(const search *s, sc_tail tail, uint32_t level,
                                    const sc_function *caller)
{
    const sc_function *native = NULL;
    for (; level < tail.depth && (!native || s->has_scripts); level++) {
        const sc_function *function = sc_function_of(s->functions, tail.frames[level]);
        if (!takes_over(function, caller))
            continue;
        if (function->origin.is_script)
            return function;
        native = native ? native : function;
    }
    return native ? native : caller;
}

// Adds what lies inside `level` of a tail.
static void add_by_caller(const search *s, division *into, sc_tail tail, uint32_t level)
{
    const sc_function *caller = caller_in(s, tail, level, into->blank.caller);
    if (!into->parts.count || into->parts.items[into->last_place].caller != caller)
        into->last_place = sc_map_number(&into->places, (uintptr_t)caller + 1);
    if (into->last_place == into->parts.count)
        SC_PUSH(&into->parts, (group){into->blank.node, into->blank.entry, caller,
                                      into->blank.has_many_callers && !caller});
    tail.depth = level;
    sc_call_node_add(&into->parts.items[into->last_place].node, tail);
}

static void add_tails(sc_call_node *into, const sc_call_node *from)
{
    for (size_t i = 0; i < from->tails.count; i++)
        sc_call_node_add(into, from->tails.items[i]);
}

// The parts that are too small to be shown stay together.
static void finish_division(const search *s, division *divided, group_list *out)
{
    group small = {divided->blank.node, divided->blank.entry, .has_many_callers = true};
    for (size_t i = 0; i < divided->parts.count; i++) {
        group *part = &divided->parts.items[i];
        if (part->node.weight >= s->request->least_weight) {
            SC_PUSH(out, *part);
        } else {
            add_tails(&small.node, &part->node);
            SC_ARRAY_DEINIT(&part->node.tails);
        }
    }
    SC_PUSH(out, small);
    SC_ARRAY_DEINIT(&divided->parts);
    sc_map_deinit(&divided->places);
}

// Parts the stacks that go through the deepest common function from the rest. A recursive function
// is cut at its innermost call, which leaves what it calls besides itself.
static void split_at(const search *s, const group *stacks, uint32_t function, group_list *out)
{
    division rest = {{{0}, stacks->entry, stacks->caller, stacks->has_many_callers}};
    division through = rest;
    through.blank.node.function = &s->functions->list.items[function];
    for (size_t i = 0; i < stacks->node.tails.count; i++) {
        sc_tail tail = sc_call_node_tail(&stacks->node, i);
        uint32_t common_level = innermost_common_level(s, tail);
        uint32_t level = common_level;
        while (level < tail.depth &&
               sc_function_number(s->functions, tail.frames[level]) != function)
            level++;
        bool goes_through = level < tail.depth;
        add_by_caller(s, goes_through ? &through : &rest, tail,
                      goes_through ? level : common_level);
    }
    finish_division(s, &rest, out);
    finish_division(s, &through, out);
}

// Groups the stacks by the next function that has a name.
static void split_by_callee(const search *s, group *stacks, group_list *out)
{
    sc_call_node *node = &stacks->node;
    for (size_t i = 0; i < node->tails.count; i++) {
        sc_tail tail = sc_call_node_tail(node, i);
        while (tail.depth && !sc_function_of(s->functions, tail.frames[tail.depth - 1])->is_named)
            tail.depth--;
        node->tails.items[i] = tail;
    }
    sc_call_nodes callees = sc_call_node_split(node, s->functions, SC_TOP_DOWN);
    for (size_t i = 0; i < callees.count; i++) {
        const sc_function *callee = callees.items[i].function;
        bool is_own = takes_over(callee, stacks->caller);
        SC_PUSH(out, (group){callees.items[i], stacks->entry, is_own ? callee : stacks->caller,
                             !is_own && stacks->has_many_callers});
    }
    SC_ARRAY_DEINIT(&callees);
}

// Makes the group a candidate, or a part of the sibling with the same function and caller.
static void offer(search *s, const group *stacks, const candidate *blank, size_t first_sibling)
{
    size_t at = first_sibling;
    while (at < s->candidates.count &&
           (s->candidates.items[at].subtree.function != stacks->node.function ||
            s->candidates.items[at].caller != stacks->caller))
        at++;
    if (at == s->candidates.count)
        SC_PUSH(&s->candidates, *blank);
    candidate *offered = &s->candidates.items[at];
    if (stacks->node.weight > offered->node.weight)
        offered->subtree.entry = stacks->entry;
    add_tails(&offered->node, &stacks->node);
    offered->caller = stacks->caller;
    bool is_known =
        stacks->caller == stacks->node.function ||
        (blank->parent != NONE && stacks->caller == s->candidates.items[blank->parent].caller);
    offered->subtree.caller = is_known ? NULL : stacks->caller;
    offered->subtree.function = stacks->node.function;
    offered->subtree.weight = offered->node.weight;
}

static bool runs_program(const sc_function *function)
{
    return sc_function_is_own(function) || function->origin.role == SC_ROLE_INTERPRETER;
}

// Whether it is a standard library's function that mostly serves to start the program's own.
static bool only_starts_program(const search *s, const group *stacks)
{
    if (stacks->caller || stacks->has_many_callers || runs_program(stacks->node.function) ||
        sc_role_is_work(stacks->node.function->origin.role))
        return false;
    uint64_t weight = 0;
    for (size_t i = 0; i < stacks->node.tails.count && weight <= stacks->node.weight / 2; i++) {
        sc_tail tail = sc_call_node_tail(&stacks->node, i);
        while (tail.depth &&
               !runs_program(sc_function_of(s->functions, tail.frames[tail.depth - 1])))
            tail.depth--;
        weight += tail.depth ? tail.weight : 0;
    }
    return weight > stacks->node.weight / 2;
}

// Follows each group down to where it spreads out, and offers it there. Frees the groups.
static void follow_groups(search *s, group_list *groups, candidate blank)
{
    size_t first_sibling = s->candidates.count;
    while (groups->count) {
        group stacks = groups->items[--groups->count];
        if (stacks.node.weight && stacks.node.weight >= s->request->least_weight) {
            uint32_t function = deepest_common_function(s, &stacks.node);
            if (function != NONE)
                split_at(s, &stacks, function, groups);
            else if (!stacks.node.function || only_starts_program(s, &stacks))
                split_by_callee(s, &stacks, groups);
            else
                offer(s, &stacks, &blank, first_sibling);
        }
        SC_ARRAY_DEINIT(&stacks.node.tails);
    }
    SC_ARRAY_DEINIT(groups);
}

static void offer_thread(search *s, uint32_t thread)
{
    group_list groups = {0};
    SC_PUSH(&groups, (group){sc_call_tree_root(&s->request->threads[thread])});
    follow_groups(s, &groups,
                  (candidate){.subtree = {.thread = thread, .rank = NONE}, .parent = NONE});
}

static void choose(search *s, uint32_t index, uint32_t rank)
{
    candidate *chosen = &s->candidates.items[index];
    chosen->subtree.rank = rank;
    group_list callees = {0};
    split_by_callee(s, &(group){chosen->node, NULL, chosen->caller, !chosen->caller}, &callees);
    chosen->node = (sc_call_node){0};
    for (size_t i = 0; i < callees.count; i++)
        callees.items[i].entry = callees.items[i].node.function;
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
        SC_ARRAY_DEINIT(&s.candidates.items[i].node.tails);
    SC_ARRAY_DEINIT(&s.candidates);
    SC_ARRAY_DEINIT(&s.present);
    free(s.presences);
    return outline;
}
