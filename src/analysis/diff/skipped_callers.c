// Frame pointers skip the caller of a function that sets up no frame, and any method skips one that
// made a tail call or was inlined. So main;lex may be main;parse;lex, and inlining lex then gives
// its cost to what looks like its sibling.
//
// The stacks whose last call the other side lacks are offered, in pools, to the functions that may
// have made that call. Each claims as much as its own cost is higher on that other side.
#include "analysis/diff/skipped_callers.h"

#include <float.h>
#include <math.h>

#define LEAST_LASTING_PART 0.1  // Of a cost, on the side that has less of it.
#define LEAST_LASTING_CALL 0.02 // A function that got ten times faster is not taken for inlined.
#define NOTABLE_PART 0.25       // Of a cost; a smaller difference is chance.

enum { MOST_CALLERS = 8 }; // That an offer is made below.

// A pool has the offers of one side that stand in one such relation to one function.
typedef enum {
    CALLED_BY,      // It is their nearest caller.
    ALSO_CALLED_BY, // The same, for calls that the other side still has, but less.
    FOLDED_INTO,    // It is their nearest caller that the other side has too.
    NOT_FAR_BELOW,  // It may be what their skipped caller seems called by on the other side.
    RELATION_COUNT,
} relation;

typedef struct {
    double self[2]; // By side, with its inlined calls and the kernel's work for it.
    double left;    // Of the difference between those two, what is yet to be explained.
    bool richer_side;
    bool is_notable;
    bool is_caller; // It has claimed an offer, so it is not what was inlined.
    bool is_on_side[2];
    bool calls_on_side[2];
    sc_frame_id frame;
} standing;

typedef struct {
    uint32_t caller; // Or `nobody`.
    uint32_t callee;
    double all[2];  // By side.
    double last[2]; // Where the callee is the sampled function.
    uint32_t heir;  // The first skipped caller that claimed some of that.
    double inherited;
} call;

typedef struct {
    size_t stack;
    uint32_t level; // Of the sampled function.
    uint32_t call;
    double left;
} offer;

typedef struct {
    sc_u32_list offers;
    size_t next; // Those before it are used up.
    double weight;
} pool;

typedef struct {
    uint32_t function;
    uint32_t pool;
    bool is_skipped; // Otherwise the offered stacks have it already.
    bool lost_its_frame;
    double misfit;
    size_t order;
} claim;

typedef struct {
    const sc_comparison *in;
    const double *by_names;
    sc_counted_stacks *stacks;
    sc_arena *arena;
    double *moved;
    uint32_t nobody; // One more than the last function.
    standing *of;
    SC_ARRAY(call) calls;
    sc_map call_numbers;
    SC_ARRAY(offer) offers;
    SC_ARRAY(pool) pools;
    sc_map pool_numbers;
    SC_ARRAY(claim) claims;
    sc_u32_list path;   // The functions of the stack at hand, the sampled one first, `nobody` last.
    sc_u32_list levels; // Theirs in that stack.
} search;

// Leaves out what has no frame to skip, and callers that have no name to match. Nothing may be
// left.
static void read_path(search *s, const sc_stack *stack)
{
    s->path.count = s->levels.count = 0;
    for (uint32_t level = 0; level < stack->depth; level++) {
        sc_frame_id id = stack->frames[level];
        if (sc_frame_at(s->in->frames, id)->flags & (SC_FRAME_KERNEL | SC_FRAME_INLINED) ||
            (s->path.count && !sc_function_of(s->in->functions, id)->is_named))
            continue;
        SC_PUSH(&s->levels, level);
        SC_PUSH(&s->path, sc_function_number(s->in->functions, id));
        s->of[sc_function_number(s->in->functions, id)].frame = id;
    }
    if (s->path.count)
        SC_PUSH(&s->path, s->nobody);
}

static call *call_at(search *s, size_t at)
{
    call found = {s->path.items[at + 1], s->path.items[at]};
    uint32_t number = sc_map_number(&s->call_numbers, sc_map_key(found.caller, found.callee));
    if (number == s->calls.count)
        SC_PUSH(&s->calls, found);
    return &s->calls.items[number];
}

static void count_calls(search *s, sc_counted_stack counted)
{
    bool side = counted.scale > 0;
    double weight = fabs(sc_counted_weight(counted));
    read_path(s, counted.stack);
    for (size_t at = 0; at + 1 < s->path.count; at++) {
        call *made = call_at(s, at);
        made->all[side] += weight;
        made->last[side] += at ? 0 : weight;
        s->of[made->callee].self[side] += at ? 0 : weight;
        s->of[made->callee].is_on_side[side] = true;
        s->of[made->caller].calls_on_side[side] = true;
    }
}

// Generated code always has frames, and unnamed code is a matter of lost names.
static void weigh_function(search *s, const sc_diff_row *row)
{
    size_t number = (size_t)(row->function - s->in->functions->list.items);
    standing *own = &s->of[number];
    if (!row->function->is_named || row->function->kind != SC_CODE_NATIVE)
        return;
    double change = own->self[1] - own->self[0] - s->by_names[number];
    own->left = fabs(change);
    own->richer_side = change > 0;
    own->is_notable =
        own->left >= fmin(NOTABLE_PART * own->self[own->richer_side], row->self.margin / 2);
}

static bool is_only_on(const double weights[2], bool side)
{
    return weights[!side] < LEAST_LASTING_PART * weights[side];
}

static uint64_t pool_key(uint32_t function, relation kind, bool side)
{
    return ((uint64_t)function * RELATION_COUNT + kind) * 2 + side;
}

static void pool_last_offer(search *s, uint32_t function, relation kind, bool side)
{
    uint32_t number = sc_map_number(&s->pool_numbers, pool_key(function, kind, side));
    SC_EXTEND(&s->pools, number + 1);
    SC_PUSH(&s->pools.items[number].offers, (uint32_t)s->offers.count - 1);
    s->pools.items[number].weight += s->offers.items[s->offers.count - 1].left;
}

// The skipped caller's own callers may be inlined on the other side, and one more be skipped.
static void pool_by_callers(search *s, bool side)
{
    int lasting_callers = 0;
    pool_last_offer(s, s->path.items[1], CALLED_BY, side);
    for (size_t at = 1; at < s->path.count && at <= MOST_CALLERS && lasting_callers < 2; at++) {
        uint32_t caller = s->path.items[at];
        pool_last_offer(s, caller, NOT_FAR_BELOW, side);
        if (s->of[caller].is_on_side[!side] && !lasting_callers++)
            pool_last_offer(s, caller, FOLDED_INTO, side);
    }
}

static void offer_stack(search *s, size_t index)
{
    sc_counted_stack counted = s->stacks->items[index];
    bool side = counted.scale > 0;
    read_path(s, counted.stack);
    if (!s->path.count || !s->in->chains[side] || !counted.stack->weight)
        return;
    const standing *own = &s->of[s->path.items[0]];
    const call *made = call_at(s, 0);
    const double *last = made->last;
    double part = 1 - last[!side] / last[side];
    // One that is still called there may only have passed its work to a callee.
    bool has_vanished = made->all[!side] < LEAST_LASTING_CALL * last[side];
    if (own->left <= 0 || own->richer_side != side || part < NOTABLE_PART ||
        !(has_vanished || own->is_notable))
        return;
    SC_PUSH(&s->offers, (offer){index, s->levels.items[0], (uint32_t)(made - s->calls.items),
                                part * fabs(sc_counted_weight(counted))});
    if (has_vanished)
        pool_by_callers(s, side);
    else
        pool_last_offer(s, s->path.items[1], ALSO_CALLED_BY, side);
}

// Tail calls are too rare to be assumed unless the amounts agree.
static void add_claim(search *s, uint32_t function, uint32_t place, relation kind,
                      bool lost_its_frame)
{
    const standing *own = &s->of[function];
    bool side = !own->richer_side;
    const uint32_t *number = sc_map_find(&s->pool_numbers, pool_key(place, kind, side));
    if (!number || own->left <= 0)
        return;
    double offered = s->pools.items[*number].weight;
    double misfit = fabs(own->left - offered) / fmax(own->left, offered);
    bool is_likely = kind == FOLDED_INTO || s->in->chains[side] == SC_CHAINS_BY_POINTER;
    claim made = {function,       *number, kind != FOLDED_INTO || place != function,
                  lost_its_frame, misfit,  s->claims.count};
    if (misfit < NOTABLE_PART || (is_likely && own->is_notable))
        SC_PUSH(&s->claims, made);
}

// A function that has had its last call inlined needs no frame, so its own caller is now skipped.
static void claim_by_call(search *s, const call *made)
{
    const standing *own = &s->of[made->callee];
    bool side = !own->richer_side;
    bool follows_pointers = s->in->chains[!side] == SC_CHAINS_BY_POINTER;
    bool lost_its_frame =
        follows_pointers && is_only_on(made->all, side) && !own->calls_on_side[!side];
    if (made->all[side] > 0)
        add_claim(s, made->callee, made->caller, CALLED_BY, lost_its_frame);
    if (lost_its_frame)
        add_claim(s, made->callee, made->caller, ALSO_CALLED_BY, true);
    // Of two nested calls, one build may inline the outer and the other the inner.
    if (!own->is_on_side[side])
        add_claim(s, made->callee, made->caller, FOLDED_INTO, false);
    // One that made a tail call needed no frame, and may need one now.
    if (follows_pointers && made->all[side] <= 0 && made->last[!side] > 0)
        add_claim(s, made->callee, made->caller, CALLED_BY, false);
    // One that does little but call may have been skipped in every sample.
    if (follows_pointers && made->last[!side] > 0 && is_only_on(own->self, !side))
        add_claim(s, made->callee, made->caller, NOT_FAR_BELOW, false);
}

static int compare_likeliest_first(const void *left, const void *right)
{
    const claim *a = left;
    const claim *b = right;
    int order = SC_COMPARE(b->lost_its_frame, a->lost_its_frame);
    order = order ? order : SC_COMPARE(a->misfit, b->misfit);
    return order ? order : SC_COMPARE(a->order, b->order);
}

// Splits `weight` off a stack, with the caller above the level `callee`.
static void put_back(search *s, size_t index, uint32_t callee, uint32_t caller, double weight)
{
    sc_counted_stack *source = &s->stacks->items[index];
    const sc_stack *old = source->stack;
    sc_stack *stack = sc_arena_copy(s->arena, old, sizeof *old);
    sc_frame_id *frames = sc_arena_alloc(s->arena, ++stack->depth, sizeof *frames);
    bool had_it = false;
    for (uint32_t level = 0; level < old->depth; level++) {
        frames[level + (level > callee)] = old->frames[level];
        had_it |= sc_function_number(s->in->functions, old->frames[level]) == caller;
    }
    frames[callee + 1] = s->of[caller].frame;
    stack->frames = frames;
    double scale = copysign(weight / (double)old->weight, source->scale);
    // The sign tells the side, so it must outlast the weight.
    source->scale = copysign(fmax(fabs(source->scale) - fabs(scale), DBL_MIN), scale);
    SC_PUSH(s->stacks, (sc_counted_stack){stack, scale});
    s->moved[caller] -= had_it ? 0 : copysign(weight, scale);
}

static void settle(search *s, claim made)
{
    standing *own = &s->of[made.function];
    pool *from = &s->pools.items[made.pool];
    while (own->left > 0 && from->next < from->offers.count) {
        offer *taken = &s->offers.items[from->offers.items[from->next]];
        call *last = &s->calls.items[taken->call];
        standing *giver = &s->of[last->callee];
        double weight = giver->is_caller ? 0 : fmin(own->left, fmin(taken->left, giver->left));
        if (weight > 0 && made.is_skipped) {
            put_back(s, taken->stack, taken->level, made.function, weight);
            last->heir = last->inherited > 0 ? last->heir : made.function;
            last->inherited += last->heir == made.function ? weight : 0;
        }
        own->is_caller |= weight > 0;
        own->left -= weight;
        giver->left -= weight;
        taken->left -= weight;
        from->next += own->left > 0;
    }
}

// A stray sample is no sign that a function which calls nothing was above all the callees.
static bool has_passed_to_heir(const search *s, const call *made, bool side)
{
    return is_only_on(made->all, side) && made->inherited > made->last[side] / 2 &&
           (s->of[made->heir].calls_on_side[!side] ||
            made->last[side] >= LEAST_LASTING_PART * made->all[side]);
}

// A caller that a tail call skips is also missing above the callees of what it called.
static void mend_through_call(search *s, size_t index)
{
    sc_counted_stack counted = s->stacks->items[index];
    bool side = counted.scale > 0;
    read_path(s, counted.stack);
    for (size_t at = 1; counted.stack->weight && at + 1 < s->path.count; at++) {
        const call *made = call_at(s, at);
        if (has_passed_to_heir(s, made, side)) {
            put_back(s, index, s->levels.items[at], made->heir, fabs(sc_counted_weight(counted)));
            return;
        }
    }
}

static void search_deinit(search *s)
{
    for (size_t i = 0; i < s->pools.count; i++)
        SC_ARRAY_DEINIT(&s->pools.items[i].offers);
    free(s->of);
    SC_ARRAY_DEINIT(&s->calls);
    sc_map_deinit(&s->call_numbers);
    SC_ARRAY_DEINIT(&s->offers);
    SC_ARRAY_DEINIT(&s->pools);
    sc_map_deinit(&s->pool_numbers);
    SC_ARRAY_DEINIT(&s->claims);
    SC_ARRAY_DEINIT(&s->path);
    SC_ARRAY_DEINIT(&s->levels);
}

double *sc_skipped_callers_restore(const sc_comparison *compared, const double *by_names,
                                   sc_counted_stacks *stacks, sc_arena *arena)
{
    size_t function_count = compared->functions->list.count;
    double *moved = sc_alloc_zeroed(function_count, sizeof *moved);
    if (!compared->chains[0] && !compared->chains[1])
        return moved;
    search s = {compared,
                by_names,
                stacks,
                arena,
                moved,
                (uint32_t)function_count,
                sc_alloc_zeroed(function_count + 1, sizeof(standing))};
    for (size_t i = 0; i < stacks->count; i++)
        count_calls(&s, stacks->items[i]);
    for (size_t i = 0; i < compared->rows->count; i++)
        weigh_function(&s, &compared->rows->items[i]);
    for (size_t i = 0; i < stacks->count; i++)
        offer_stack(&s, i);
    for (size_t i = 0; i < compared->rows->count; i++) {
        const sc_function *function = compared->rows->items[i].function;
        uint32_t number = (uint32_t)(function - compared->functions->list.items);
        add_claim(&s, number, number, FOLDED_INTO, false);
    }
    for (size_t i = 0; i < s.calls.count; i++)
        claim_by_call(&s, &s.calls.items[i]);
    SC_SORT(&s.claims, compare_likeliest_first);
    size_t recorded = stacks->count;
    for (size_t i = 0; i < s.claims.count; i++)
        settle(&s, s.claims.items[i]);
    for (size_t i = 0, count = stacks->count; count > recorded && i < count; i++)
        mend_through_call(&s, i);
    search_deinit(&s);
    return moved;
}
