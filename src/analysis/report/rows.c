#include "analysis/report/rows.h"

#include "analysis/model/tally.h"
#include "analysis/report/name_filter.h"
#include "analysis/report/ranking.h"
#include "base/map.h"

// A row is an owner (an event, and the keys that are the same along a chain) and a class of frames
// (the other keys). Taking the stacks owner by owner lets an array stand in for a hash table.

typedef struct {
    uint32_t owner_plus_one; // For whom the rest holds.
    uint32_t row;
    sc_visit visit;
} class_state;

typedef struct {
    const sc_profile *profile;
    const sc_row_request *request;
    sc_rows *events;
    sc_name_filter binaries;
    sc_name_filter symbols;
    sc_keys classes;
    uint32_t *class_of_frame; // Twice the class plus 1 if filtered out; then plus one, or 0.
    SC_ARRAY(class_state) states;
    sc_keys owners;
} builder;

static bool is_in(const sc_keys *set, const sc_name *name)
{
    return !set->list.count || sc_keys_contain(set, sc_name_span(name));
}

static uint32_t number_by_keys(const builder *work, sc_keys *table, const sc_row_subject *subject,
                               bool of_frame, uint32_t event)
{
    sc_key_value values[SC_KEY_COUNT + 1] = {{NULL, event}};
    size_t count = 1;
    for (sc_sort_key key = 0; key < SC_KEY_COUNT; key++)
        if (sc_sort_key_is_of_frame(key) == of_frame &&
            sc_sort_keys_contain(&work->request->keys, key))
            values[count++] = sc_sort_key_value(key, subject);
    return sc_keys_number(table, values, count * sizeof *values);
}

static SC_NO_INLINE uint32_t classify(builder *work, sc_frame_id id)
{
    const sc_frame *frame = sc_frame_at(work->profile->session->frames, id);
    uint32_t class =
        number_by_keys(work, &work->classes, &(sc_row_subject){.frame = frame}, true, 0);
    bool passes = sc_name_filter_passes(&work->binaries, frame) &&
                  sc_name_filter_passes(&work->symbols, frame);
    SC_EXTEND(&work->states, class + 1);
    return work->class_of_frame[id.index] = 2 * class + !passes + 1;
}

static sc_row_subject subject_of(const builder *work, const sc_stack *stack, size_t level)
{
    bool is_branch = work->profile->session->rules.samples.branches;
    return (sc_row_subject){stack->thread, sc_stack_frame(work->profile, stack, level),
                            is_branch ? sc_stack_frame(work->profile, stack, 1) : NULL, stack->cpu};
}

static SC_NO_INLINE uint32_t add_row(builder *work, const sc_stack *stack, size_t level)
{
    sc_rows *rows = &work->events[stack->event];
    SC_PUSH(&rows->rows, (sc_row){.subject = subject_of(work, stack, level)});
    SC_EXTEND(&rows->counters, rows->rows.count * 2 * work->profile->counter_count);
    return (uint32_t)rows->rows.count - 1;
}

static void add_counters(const builder *work, sc_rows *rows, uint32_t row, uint32_t stack,
                         bool is_self)
{
    size_t count = work->profile->counter_count;
    for (size_t i = 0; i < count; i++) {
        uint64_t increase = work->profile->counters.items[stack * count + i];
        rows->counters.items[2 * (row * count + i)] += increase;
        rows->counters.items[2 * (row * count + i) + 1] += is_self ? increase : 0;
    }
}

static void add_self(sc_rows *rows, sc_row *row, const sc_stack *stack)
{
    row->self += stack->weight;
    row->samples += stack->samples;
    rows->weight += stack->weight;
    rows->samples += stack->samples;
    rows->cut_chains += stack->flags & SC_SAMPLE_UNMAPPED_CALLER ? stack->samples : 0;
}

// Writes the stack's steps to `steps`, leaf first, if that is given.
static void add_stack(builder *work, uint32_t owner, uint32_t index, bool thread_passes,
                      size_t depth, sc_step *steps)
{
    const sc_stack *stack = &work->profile->stacks.items[index];
    sc_rows *rows = &work->events[stack->event];
    size_t counted_depth = work->request->adds_callers ? depth : 1;
    for (size_t level = 0; level < depth; level++) {
        uint32_t code = work->class_of_frame[stack->frames[level].index];
        code = (SC_LIKELY(code) ? code : classify(work, stack->frames[level])) - 1;
        uint32_t fails = (code & 1) | !thread_passes;
        class_state *state = &work->states.items[code / 2];
        if (SC_UNLIKELY(state->owner_plus_one != owner + 1))
            *state = (class_state){owner + 1, add_row(work, stack, level)};
        if (steps)
            steps[level] = 2 * state->row + fails;
        if (fails || level >= counted_depth || !sc_is_first_visit(&state->visit, index))
            continue;
        sc_row *row = &rows->rows.items[state->row];
        row->total += stack->weight;
        row->is_listed = true;
        add_counters(work, rows, state->row, index, level == 0);
        if (level == 0)
            add_self(rows, row, stack);
    }
}

static uint32_t owner_of(builder *work, const sc_stack *stack, sc_map *threads, sc_map *known)
{
    sc_row_subject subject = {stack->thread, .cpu = stack->cpu};
    if (work->profile->session->rules.samples.branches) {
        subject = subject_of(work, stack, 0);
        return number_by_keys(work, &work->owners, &subject, false, stack->event);
    }
    uint32_t thread = sc_map_number(threads, sc_stack_place(stack));
    uint32_t *owner = sc_map_get(known, sc_map_key(thread, stack->event), UINT32_MAX);
    if (*owner == UINT32_MAX)
        *owner = number_by_keys(work, &work->owners, &subject, false, stack->event);
    return *owner;
}

// Links the stacks of each owner, in their order. Lists end with UINT32_MAX.
static void link_stacks(builder *work, sc_u32_list *first_of_owner, uint32_t *next_of_stack)
{
    sc_map threads = {0};
    sc_map known = {0};
    for (uint32_t i = (uint32_t)work->profile->stacks.count; i-- > 0;) {
        uint32_t owner = owner_of(work, &work->profile->stacks.items[i], &threads, &known);
        if (owner == first_of_owner->count)
            SC_PUSH(first_of_owner, UINT32_MAX);
        next_of_stack[i] = first_of_owner->items[owner];
        first_of_owner->items[owner] = i;
    }
    sc_map_deinit(&threads);
    sc_map_deinit(&known);
}

static void reverse(sc_step *steps, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        sc_step outer = steps[count - 1 - i];
        steps[count - 1 - i] = steps[i];
        steps[i] = outer;
    }
}

// Makes room for the paths in the order of the stacks, and returns each stack's steps.
static sc_step **allot_paths(const builder *work)
{
    const sc_profile *profile = work->profile;
    sc_step **steps = sc_alloc(profile->stacks.count, sizeof *steps);
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_stack *stack = &profile->stacks.items[i];
        sc_rows *rows = &work->events[stack->event];
        steps[i] = sc_arena_alloc(&rows->arena, stack->depth, sizeof **steps);
        SC_PUSH(&rows->paths, (sc_path){steps[i], stack->depth, stack->weight});
    }
    return steps;
}

// An owner's stacks lie scattered, so the processor cannot fetch ahead by itself.
static void prefetch_following(const sc_profile *profile, const uint32_t *next_of_stack,
                               uint32_t at)
{
    enum { FRAMES_PER_LINE = 16 };
    uint32_t next = next_of_stack[at];
    if (next == UINT32_MAX)
        return;
    if (next_of_stack[next] != UINT32_MAX)
        SC_PREFETCH(&profile->stacks.items[next_of_stack[next]]);
    const sc_stack *stack = &profile->stacks.items[next];
    for (uint32_t level = 0; level < stack->depth; level += FRAMES_PER_LINE)
        SC_PREFETCH(&stack->frames[level]);
}

static void add_stacks(builder *work)
{
    const sc_profile *profile = work->profile;
    const sc_row_request *request = work->request;
    bool has_chains = (request->adds_callers || request->keeps_paths) &&
                      !profile->session->rules.samples.branches;
    sc_u32_list first_of_owner = {0};
    uint32_t *next_of_stack = sc_alloc(profile->stacks.count, sizeof *next_of_stack);
    link_stacks(work, &first_of_owner, next_of_stack);
    sc_step **steps = has_chains && request->keeps_paths ? allot_paths(work) : NULL;
    for (uint32_t owner = 0; owner < first_of_owner.count; owner++) {
        for (uint32_t i = first_of_owner.items[owner]; i != UINT32_MAX; i = next_of_stack[i]) {
            const sc_stack *stack = &profile->stacks.items[i];
            prefetch_following(profile, next_of_stack, i);
            add_stack(work, owner, i, is_in(&request->thread_names, stack->thread->name),
                      has_chains ? stack->depth : 1, steps ? steps[i] : NULL);
            if (steps && !request->starts_at_leaf)
                reverse(steps[i], stack->depth);
        }
    }
    free((void *)steps);
    free(next_of_stack);
    SC_ARRAY_DEINIT(&first_of_owner);
}

sc_rows *sc_rows_create(const sc_profile *profile, const sc_row_request *request)
{
    builder work = {
        .profile = profile,
        .request = request,
        .events = sc_alloc_zeroed(profile->events.count, sizeof *work.events),
        .binaries =
            sc_name_filter_of(SC_FILTER_BINARIES, &request->binaries, profile->session->frames),
        .symbols =
            sc_name_filter_of(SC_FILTER_FUNCTIONS, &request->symbols, profile->session->frames),
        .class_of_frame =
            sc_alloc_zeroed(sc_frames_count(profile->session->frames), sizeof *work.class_of_frame),
    };
    add_stacks(&work);
    for (size_t i = 0; i < profile->events.count; i++) {
        sc_rows *rows = &work.events[i];
        rows->adds_callers = request->adds_callers;
        rows->starts_at_leaf = request->starts_at_leaf;
        rows->whole = request->adds_callers ? profile->events.items[i].weight : rows->weight;
        if (!request->adds_callers || !profile->session->rules.chains.cut_unmapped)
            rows->cut_chains = 0;
        sc_rows_rank(rows, &request->keys, profile->session->jobs);
    }
    sc_name_filter_deinit(&work.binaries);
    sc_name_filter_deinit(&work.symbols);
    sc_keys_deinit(&work.classes);
    sc_keys_deinit(&work.owners);
    free(work.class_of_frame);
    SC_ARRAY_DEINIT(&work.states);
    return work.events;
}

void sc_rows_destroy(sc_rows *rows, size_t event_count)
{
    for (size_t i = 0; rows && i < event_count; i++) {
        SC_ARRAY_DEINIT(&rows[i].rows);
        SC_ARRAY_DEINIT(&rows[i].order);
        SC_ARRAY_DEINIT(&rows[i].counters);
        SC_ARRAY_DEINIT(&rows[i].paths);
        sc_arena_deinit(&rows[i].arena);
    }
    free(rows);
}

void sc_row_request_deinit(sc_row_request *request)
{
    SC_ARRAY_DEINIT(&request->keys);
    sc_keys_deinit(&request->thread_names);
    sc_keys_deinit(&request->binaries);
    sc_keys_deinit(&request->symbols);
}
