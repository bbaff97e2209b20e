// A step is a direct call, or the end of a stack in a function. A detour is a longer way between
// the same two places. Where a step lost weight and a detour gained it, or the reverse, the cost
// moved.
#include "analysis/diff/inlining.h"

#include <math.h>

#define NOTABLE_PART 0.25       // Of a step or detour; a smaller change must stand out from noise.
#define NOTABLE_ERRORS 2.0      // Standard errors.
#define LEAST_CALL_SHARE 0.0002 // Of the whole. It bounds the calls that each frame is tried with.
#define LEAST_LASTING_PART 0.1  // Of a detour, on the side that has less of it.
#define MOST_EXCESS 1.2         // Of the lasting detours' change over their step's.

enum { LONGEST_KEPT_APART = 255 };

typedef struct {
    double weights[2]; // By side.
    sc_visit visit;
} flow;

typedef struct {
    flow cost;
    double variance;
    double moved;
    double lasting_change; // Of its heirs that both sides have.
    uint32_t caller;
    uint32_t callee; // Or `end`.
    uint32_t next;   // The next changed step to the same callee, plus one.
    bool is_linked;
} step;

typedef struct {
    flow cost;
    uint32_t step;
    uint32_t length;
    uint32_t last;     // Function.
    bool is_one_sided; // The other side has none of its functions anywhere.
    double moved_part;
} detour;

// A detour in the path at hand, between two positions.
typedef struct {
    uint32_t detour;
    uint32_t from;
    uint32_t to;
} span;

// Steps are given plus one, so that 0 is none.
typedef struct {
    uint32_t first_call_to;
    uint32_t ending;
    uint32_t position; // Its latest in the path at hand, if `walk` is that path's.
    size_t walk;
    sc_visit visit;
    bool is_on_side[2];
} place;

typedef struct {
    const sc_functions *functions;
    const sc_counted_stacks *stacks;
    const bool *is_lost;
    uint32_t end; // One more than the last function.
    place *places;
    SC_ARRAY(step) steps;
    sc_map step_numbers;
    SC_ARRAY(detour) detours;
    sc_map detour_numbers;
    size_t walk;
    sc_u32_list path; // The functions of the stack at hand, outermost first.
    SC_ARRAY(span) spans;
    SC_ARRAY(double) moved_parts; // By position in the path.
} search;

static double change_of(flow cost)
{
    return cost.weights[1] - cost.weights[0];
}

static bool changed_notably(flow cost)
{
    return fabs(change_of(cost)) >= NOTABLE_PART * fmax(cost.weights[0], cost.weights[1]);
}

static bool add_once(flow *cost, const sc_counted_stacks *stacks, size_t stack)
{
    bool is_first = sc_is_first_visit(&cost->visit, stack);
    cost->weights[stacks->items[stack].scale > 0] +=
        is_first ? fabs(sc_counted_weight(stacks->items[stack])) : 0;
    return is_first;
}

// Leaves out unnamed callers. Returns whether the path ends in the sampled function.
static bool read_path(search *s, size_t index)
{
    const sc_stack *stack = s->stacks->items[index].stack;
    bool has_leaf = !s->is_lost[sc_function_number(s->functions, stack->frames[0])];
    s->path.count = 0;
    for (uint32_t level = stack->depth; level--;)
        if (level ? sc_function_of(s->functions, stack->frames[level])->is_named : has_leaf)
            SC_PUSH(&s->path, sc_function_number(s->functions, stack->frames[level]));
    return has_leaf;
}

// Returns the weight of both sides.
static double count_steps(search *s)
{
    double whole = 0;
    for (size_t i = 0; i < s->stacks->count; i++) {
        sc_counted_stack counted = s->stacks->items[i];
        whole += fabs(sc_counted_weight(counted));
        read_path(s, i);
        for (size_t at = 0; at < s->path.count; at++) {
            uint32_t caller = s->path.items[at];
            s->places[caller].is_on_side[counted.scale > 0] = true;
            uint32_t callee = at + 1 < s->path.count ? s->path.items[at + 1] : s->end;
            uint32_t number = sc_map_number(&s->step_numbers, sc_map_key(caller, callee));
            if (number == s->steps.count)
                SC_PUSH(&s->steps, (step){.caller = caller, .callee = callee});
            if (add_once(&s->steps.items[number].cost, s->stacks, i))
                s->steps.items[number].variance +=
                    counted.stack->squared_weights * counted.scale * counted.scale;
        }
    }
    return whole;
}

static void link_changed_steps(search *s, double whole)
{
    for (uint32_t i = 0; i < s->steps.count; i++) {
        step *own = &s->steps.items[i];
        double size = fabs(change_of(own->cost));
        if (own->caller == own->callee ||
            !(changed_notably(own->cost) || size > NOTABLE_ERRORS * sqrt(own->variance)))
            continue;
        own->is_linked = own->callee == s->end || size >= LEAST_CALL_SHARE * whole;
        if (own->callee == s->end) {
            s->places[own->caller].ending = i + 1;
        } else if (own->is_linked) {
            own->next = s->places[own->callee].first_call_to;
            s->places[own->callee].first_call_to = i + 1;
        }
    }
}

static bool is_on_both_sides(const search *s, uint32_t at)
{
    const place *own = &s->places[s->path.items[at]];
    return own->is_on_side[0] && own->is_on_side[1];
}

static bool is_one_sided(const search *s, uint32_t from, uint32_t to)
{
    for (uint32_t at = from + 1; at < to; at++)
        if (is_on_both_sides(s, at))
            return false;
    return true;
}

// Detours are told apart by that, by their length and by their last function.
static void add_span(search *s, uint32_t step_number, uint32_t from, uint32_t to)
{
    uint32_t length = SC_MIN(to - from, (uint32_t)LONGEST_KEPT_APART);
    detour way = {.step = step_number,
                  .length = length,
                  .last = s->path.items[to - 1],
                  .is_one_sided = is_one_sided(s, from, to)};
    uint64_t kind =
        ((uint64_t)step_number * (LONGEST_KEPT_APART + 1) + length) * 2 + way.is_one_sided;
    uint64_t key = kind * s->end + way.last;
    uint32_t number = sc_map_number(&s->detour_numbers, key);
    if (number == s->detours.count)
        SC_PUSH(&s->detours, way);
    SC_PUSH(&s->spans, (span){number, from, to});
}

// What a small function takes from a large one is within that one's noise. So for functions that
// only one side has, a step counts however little it changed.
static void find_faint_spans(search *s)
{
    uint32_t depth = (uint32_t)s->path.count;
    for (uint32_t from = 0, to; from < depth; from = to) {
        for (to = from + 1; to < depth && !is_on_both_sides(s, to);)
            to++;
        if (to == from + 1)
            continue;
        uint32_t callee = to < depth ? s->path.items[to] : s->end;
        const uint32_t *number =
            sc_map_find(&s->step_numbers, sc_map_key(s->path.items[from], callee));
        if (number && !s->steps.items[*number].is_linked)
            add_span(s, *number, from, to);
    }
}

static void find_spans(search *s)
{
    const uint32_t *path = s->path.items;
    uint32_t depth = (uint32_t)s->path.count;
    s->spans.count = 0;
    s->walk++;
    for (uint32_t at = 0; at < depth; at++) {
        place *own = &s->places[path[at]];
        for (uint32_t link = own->first_call_to; link; link = s->steps.items[link - 1].next) {
            const place *caller = &s->places[s->steps.items[link - 1].caller];
            if (caller->walk == s->walk && caller->position + 1 < at)
                add_span(s, link - 1, caller->position, at);
        }
        own->walk = s->walk;
        own->position = at;
    }
    for (uint32_t at = 0; at + 1 < depth; at++)
        if (s->places[path[at]].ending && s->places[path[at]].position == at)
            add_span(s, s->places[path[at]].ending - 1, at, depth);
    find_faint_spans(s);
}

// The likeliest heir is a detour through functions that only one side has; then one that appeared
// or vanished rather than grew; then a short one.
static int compare_likeliest_first(const void *left, const void *right)
{
    const detour *a = *(const detour *const *)left;
    const detour *b = *(const detour *const *)right;
    int order = SC_COMPARE(b->is_one_sided, a->is_one_sided);
    order = order ? order : SC_COMPARE(changed_notably(b->cost), changed_notably(a->cost));
    order = order ? order : SC_COMPARE(a->length, b->length);
    order = order ? order : SC_COMPARE(fabs(change_of(b->cost)), fabs(change_of(a->cost)));
    return order ? order : SC_COMPARE(a, b);
}

// A stack that loses its outer callers leaves their detours too, but its sampled function stays.
static bool may_be_only_cut(const search *s, const detour *way)
{
    uint32_t ending = s->places[way->last].ending;
    return s->steps.items[way->step].callee == s->end &&
           (!ending || change_of(s->steps.items[ending - 1].cost) * change_of(way->cost) <= 0);
}

static bool is_lasting(const detour *way)
{
    const double *weights = way->cost.weights;
    return fmin(weights[0], weights[1]) >= LEAST_LASTING_PART * fmax(weights[0], weights[1]);
}

// Inlining only some of the calls moves about as much as the step changed by. Callees that are
// still called, and changed by more than that, changed for reasons of their own.
static bool changed_by_itself(const detour *way, const step *direct)
{
    return is_lasting(way) && direct->lasting_change > MOST_EXCESS * fabs(change_of(direct->cost));
}

static void share_out_steps(search *s, bool has_unlike_cuts)
{
    SC_ARRAY(detour *) heirs = {0};
    for (size_t i = 0; i < s->detours.count; i++) {
        detour *way = &s->detours.items[i];
        if (change_of(way->cost) * change_of(s->steps.items[way->step].cost) < 0 &&
            !(has_unlike_cuts && may_be_only_cut(s, way)))
            SC_PUSH(&heirs, way);
    }
    for (size_t i = 0; i < heirs.count; i++)
        if (is_lasting(heirs.items[i]))
            s->steps.items[heirs.items[i]->step].lasting_change +=
                fabs(change_of(heirs.items[i]->cost));
    SC_SORT(&heirs, compare_likeliest_first);
    for (size_t i = 0; i < heirs.count; i++) {
        detour *way = heirs.items[i];
        step *direct = &s->steps.items[way->step];
        if (changed_by_itself(way, direct))
            continue;
        double moved =
            fmin(fabs(change_of(way->cost)), fabs(change_of(direct->cost)) - direct->moved);
        direct->moved += moved;
        way->moved_part = moved / fabs(change_of(way->cost));
    }
    SC_ARRAY_DEINIT(&heirs);
}

static void credit_stack(search *s, size_t index, sc_moved *moved)
{
    bool has_leaf = read_path(s, index);
    size_t depth = s->path.count;
    find_spans(s);
    s->moved_parts.count = 0;
    SC_EXTEND(&s->moved_parts, depth + 1); // The last is for the self cost.
    double *parts = s->moved_parts.items;
    for (size_t i = 0; i < s->spans.count; i++) {
        span way = s->spans.items[i];
        double part = s->detours.items[way.detour].moved_part;
        for (uint32_t at = way.from + 1; part > 0 && at < way.to + (way.to == depth); at++)
            parts[at] = fmax(parts[at], part);
    }
    double weight = sc_counted_weight(s->stacks->items[index]);
    for (size_t at = 0; at < depth; at++)
        if (sc_is_first_visit(&s->places[s->path.items[at]].visit, index))
            moved[s->path.items[at]].total += weight * parts[at];
    if (!has_leaf)
        return;
    uint32_t leaf = s->path.items[depth - 1];
    const step *ending =
        &s->steps.items[*sc_map_get(&s->step_numbers, sc_map_key(leaf, s->end), 0)];
    double as_step = ending->moved > 0 ? ending->moved / fabs(change_of(ending->cost)) : 0;
    moved[leaf].self += weight * fmin(parts[depth] + as_step, 1);
}

sc_moved *sc_inlining_explain(const sc_functions *functions, const sc_counted_stacks *stacks,
                              const bool *is_lost, bool has_unlike_cuts)
{
    search s = {functions, stacks, is_lost, (uint32_t)functions->list.count,
                sc_alloc_zeroed(functions->list.count, sizeof(place))};
    link_changed_steps(&s, count_steps(&s));
    for (size_t i = 0; i < stacks->count; i++) {
        read_path(&s, i);
        find_spans(&s);
        for (size_t j = 0; j < s.spans.count; j++)
            add_once(&s.detours.items[s.spans.items[j].detour].cost, stacks, i);
    }
    share_out_steps(&s, has_unlike_cuts);
    sc_moved *moved = sc_alloc_zeroed(functions->list.count, sizeof *moved);
    for (size_t i = 0; i < stacks->count; i++)
        credit_stack(&s, i, moved);

    free(s.places);
    SC_ARRAY_DEINIT(&s.steps);
    sc_map_deinit(&s.step_numbers);
    SC_ARRAY_DEINIT(&s.detours);
    sc_map_deinit(&s.detour_numbers);
    SC_ARRAY_DEINIT(&s.path);
    SC_ARRAY_DEINIT(&s.spans);
    SC_ARRAY_DEINIT(&s.moved_parts);
    return moved;
}
