#include "output/flame/model.h"

#include "analysis/events.h"
#include "binary/dex.h"

void sc_flame_init(sc_flame *flame, const sc_frames *frames, sc_flame_matcher matcher)
{
    *flame = (sc_flame){.matcher = matcher, .frames = frames};
    sc_stack_tree_init(&flame->tree);
    SC_EXTEND(&flame->label_plus_one, sc_frames_count(frames));
}

void sc_flame_deinit(sc_flame *flame)
{
    sc_stack_tree_deinit(&flame->tree);
    SC_ARRAY_DEINIT(&flame->functions);
    SC_ARRAY_DEINIT(&flame->threads);
    SC_ARRAY_DEINIT(&flame->events);
    SC_ARRAY_DEINIT(&flame->samples);
    SC_ARRAY_DEINIT(&flame->label_plus_one);
    sc_map_deinit(&flame->function_numbers);
    sc_keys_deinit(&flame->thread_numbers);
}

static sc_flame_kind kind_of(const sc_frame *frame)
{
    if (frame->flags & SC_FRAME_INLINED)
        return SC_FLAME_INLINED;
    if (frame->flags & SC_FRAME_KERNEL)
        return SC_FLAME_KERNEL;
    if (frame->flags & SC_FRAME_JIT)
        return SC_FLAME_JIT;
    if (frame->flags & SC_FRAME_INTERPRETED || sc_is_oat_path(sc_name_span(frame->binary->shown)))
        return SC_FLAME_JAVA;
    return SC_FLAME_NATIVE;
}

static uint32_t make_label(sc_flame *flame, sc_frame_id id)
{
    const sc_frame *frame = sc_frame_at(flame->frames, id);
    sc_flame_function function = {frame->name, frame->binary->shown};
    if (flame->matcher.identify)
        function = flame->matcher.identify(flame->matcher.context, id);
    uint32_t number = sc_map_number(&flame->function_numbers,
                                    sc_map_key(function.name->index, function.library->index));
    if (number == flame->functions.count)
        SC_PUSH(&flame->functions, function);
    return number * SC_FLAME_KINDS + kind_of(frame);
}

// A thread stays one thread when it is renamed. Only those without an id go by their names.
static uint32_t thread_number(sc_flame *flame, const sc_thread *thread)
{
    uint32_t key[] = {thread->pid, thread->tid, thread->tid ? 0 : thread->name->index};
    uint32_t number = sc_keys_number(&flame->thread_numbers, key, sizeof key);
    if (number == flame->threads.count)
        SC_PUSH(&flame->threads, *thread);
    return number;
}

uint32_t sc_flame_add_stack(sc_flame *flame, const sc_thread *thread, const sc_stack *stack)
{
    uint32_t node =
        sc_stack_tree_child(&flame->tree, SC_STACK_TREE_ROOT, thread_number(flame, thread));
    for (uint32_t level = stack->depth; level--;) {
        uint32_t *known = &flame->label_plus_one.items[stack->frames[level].index];
        if (SC_UNLIKELY(!*known))
            *known = make_label(flame, stack->frames[level]) + 1;
        node = sc_stack_tree_child(&flame->tree, node, *known - 1);
    }
    return node;
}

bool sc_flame_find_function(const sc_flame *flame, const sc_name *name, const sc_name *library,
                            uint32_t *out)
{
    const uint32_t *number =
        sc_map_find(&flame->function_numbers, sc_map_key(name->index, library->index));
    if (number)
        *out = *number;
    return number != NULL;
}

// Folded stacks have no times, and each of their lines stands for many samples.
static bool has_real_samples(const sc_profile *profile)
{
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_input *input = &profile->inputs.items[i];
        if (input->info.recorder->sums_samples)
            return false;
    }
    return true;
}

sc_flame_unit sc_flame_unit_of(const sc_profile *profile, const sc_event *event)
{
    if (event->is_time)
        return SC_FLAME_NANOSECONDS;
    return has_real_samples(profile) ? SC_FLAME_EVENTS : SC_FLAME_SAMPLES;
}

// All that the samples of one stack share, together so that each costs one cache miss.
typedef struct {
    const sc_name *thread_name;
    uint32_t thread;
    sc_flame_sample sample;
} placed_stack;

static placed_stack place_stack(sc_flame *flame, const sc_stack *stack)
{
    uint32_t node = sc_flame_add_stack(flame, stack->thread, stack);
    return (placed_stack){
        .thread_name = stack->thread->name,
        .thread = thread_number(flame, stack->thread),
        .sample = {.node = node,
                   .event = stack->event,
                   .part = (stack->flags & SC_SAMPLE_OFF_CPU) != 0},
    };
}

void sc_flame_add_profile(sc_flame *flame, const sc_profile *profile, bool count_samples)
{
    flame->has_real_samples = has_real_samples(profile);
    flame->first_event = sc_events_default(profile);
    count_samples = count_samples && flame->has_real_samples;
    for (size_t i = 0; i < profile->events.count; i++) {
        const sc_event *event = &profile->events.items[i];
        sc_flame_unit unit = count_samples ? SC_FLAME_SAMPLES : sc_flame_unit_of(profile, event);
        SC_PUSH(&flame->events, (sc_flame_event){event->name->text, unit});
    }

    placed_stack *placed = sc_alloc(profile->stacks.count, sizeof *placed);
    for (size_t i = 0; i < profile->stacks.count; i++)
        placed[i] = place_stack(flame, &profile->stacks.items[i]);

    SC_RESERVE(&flame->samples, profile->timeline.count);
    for (size_t i = 0; i < profile->timeline.count; i++) {
        const sc_moment *moment = &profile->timeline.items[i];
        placed_stack stack = placed[moment->stack];
        stack.sample.time_ns = moment->time_ns;
        stack.sample.weight = count_samples ? 1 : moment->weight;
        SC_PUSH(&flame->samples, stack.sample);
        flame->threads.items[stack.thread].name = stack.thread_name; // Its last name stands.
    }
    free(placed);
}
