#include "analysis/profile_builder.h"

#include "base/map.h"
#include "recording/format.h"

void sc_profile_builder_init(sc_profile_builder *builder, const sc_session *session,
                             sc_profile_request request)
{
    *builder = (sc_profile_builder){.profile = SC_NEW(sc_profile), .request = request};
    builder->profile->session = session;
}

void sc_profile_builder_deinit(sc_profile_builder *builder)
{
    sc_profile_destroy(builder->profile);
    builder->profile = NULL;
    SC_ARRAY_DEINIT(&builder->known);
    sc_index_deinit(&builder->index);
    sc_keys_deinit(&builder->event_keys);
    sc_keys_deinit(&builder->waking_keys);
}

// Returns the index of the stack that `addition` was added to.
static uint32_t add_stack(sc_profile_builder *builder, const sc_stack *addition, sc_digest digest)
{
    sc_profile *profile = builder->profile;
    sc_event *event = &profile->events.items[addition->event];
    event->samples += addition->samples;
    event->weight += addition->weight;
    bool is_new;
    uint32_t at = sc_profile_number_stack(builder, digest, &is_new);
    sc_stack *stack = &profile->stacks.items[at];
    if (is_new) {
        *stack = *addition;
        stack->frames =
            sc_arena_copy(&profile->arena, stack->frames, stack->depth * sizeof *stack->frames);
    } else {
        stack->weight += addition->weight;
        stack->samples += addition->samples;
        stack->squared_weights += addition->squared_weights;
    }
    return at;
}

void sc_profile_add_waking(sc_profile_builder *builder, sc_waking addition, sc_digest digest)
{
    sc_profile *profile = builder->profile;
    uint64_t key[] = {addition.wait, digest.low, digest.high};
    uint32_t number = sc_keys_number(&builder->waking_keys, key, sizeof key);
    if (number < profile->wakings.count) {
        profile->wakings.items[number].waker.samples += addition.waker.samples;
        return;
    }
    addition.waker.frames = sc_arena_copy(&profile->arena, addition.waker.frames,
                                          addition.waker.depth * sizeof *addition.waker.frames);
    SC_PUSH(&profile->wakings, addition);
}

void sc_profile_describe_events(sc_profile *profile, const sc_stream *stream)
{
    const sc_recording_info *info = sc_stream_info(stream);
    for (uint32_t i = 0; i < info->attrs.count; i++) {
        const sc_attr *attr = &info->attrs.items[i];
        sc_event event = {
            .name = sc_name_of_text(profile->session->names, attr->name),
            .type = attr->type,
            .config = attr->config,
            .rank = sc_stream_wait_plan(stream)->events[i].rank,
            .is_time = sc_stream_weighs_time(stream, i),
            .is_hidden = !sc_stream_shows_event(stream, i),
            .is_added_counter = attr->is_added_counter,
            .has_call_chains = (attr->sample_type & (SC_FIELD_CALLCHAIN | SC_FIELD_STACK_USER)) ||
                               info->recorder->names_frames,
        };
        SC_PUSH(&profile->events, event);
        if (attr->is_added_counter && profile->session->rules.samples.counters)
            profile->counter_count = info->attrs.count;
    }
}

static const char *keep_text(sc_profile *profile, const char *text)
{
    return sc_arena_copy_span(&profile->arena, sc_span_of(text ? text : "")).data;
}

void sc_profile_add_input(sc_profile *profile, const sc_recording_info *info,
                          const sc_stream_totals *totals)
{
    sc_recording_info kept = {
        .path = keep_text(profile, info->path),
        .recorder = info->recorder,
        .arch = info->arch,
        .machine = keep_text(profile, info->machine),
        .os_release = keep_text(profile, info->os_release),
        .host_name = keep_text(profile, info->host_name),
        .cpu_description = keep_text(profile, info->cpu_description),
        .modified_s = info->modified_s,
        .traces_off_cpu = info->traces_off_cpu,
    };
    for (size_t i = 0; i < info->command_line.count; i++)
        SC_PUSH(&kept.command_line, keep_text(profile, info->command_line.items[i]));
    for (size_t i = 0; i < info->meta.count; i++) {
        sc_meta_entry entry = info->meta.items[i];
        if (strcmp(entry.key, "event_type_info") != 0)
            SC_PUSH(&kept.meta, (sc_meta_entry){keep_text(profile, entry.key),
                                                keep_text(profile, entry.value)});
    }
    SC_PUSH(&profile->inputs, (sc_input){kept, *totals});
}

sc_profile *sc_profile_of_stacks(const sc_session *session, const sc_stream *stream,
                                 const sc_stack *stacks, size_t count)
{
    sc_profile_builder builder;
    sc_profile_builder_init(&builder, session, (sc_profile_request){0});
    sc_profile *profile = builder.profile;
    sc_profile_describe_events(profile, stream);
    sc_profile_add_input(profile, sc_stream_info(stream), sc_stream_totals_of(stream));
    for (size_t i = 0; i < count; i++)
        add_stack(&builder, &stacks[i], sc_stack_digest(&stacks[i]));
    builder.profile = NULL;
    sc_profile_builder_deinit(&builder);
    return profile;
}

// Events match by name and unit; if an input has two such, the second matches the second.
static void match_events(sc_profile_builder *builder, const sc_profile *other, sc_u32_list *out)
{
    sc_profile *profile = builder->profile;
    sc_map occurrences = {0};
    for (size_t i = 0; i < other->events.count; i++) {
        sc_event event = other->events.items[i];
        uint32_t key[] = {event.name->index, event.is_time,
                          (*sc_map_get(&occurrences, event.name->index, 0))++};
        uint32_t number = sc_keys_number(&builder->event_keys, key, sizeof key);
        event.samples = event.weight = 0;
        if (number == profile->events.count)
            SC_PUSH(&profile->events, event);
        profile->events.items[number].is_hidden &= event.is_hidden;
        profile->events.items[number].rank = SC_MAX(profile->events.items[number].rank, event.rank);
        profile->events.items[number].has_call_chains |= event.has_call_chains;
        SC_PUSH(out, number);
    }
    sc_map_deinit(&occurrences);
}

// Adds what refers to the other's stacks, given the place of each in the builder's, or UINT32_MAX.
static void add_references(sc_profile_builder *builder, const sc_profile *other,
                           const uint32_t *places)
{
    for (size_t i = 0; i < other->timeline.count; i++) {
        sc_moment moment = other->timeline.items[i];
        moment.stack = places[moment.stack];
        if (moment.stack != UINT32_MAX)
            SC_PUSH(&builder->profile->timeline, moment);
    }
    for (size_t i = 0; i < other->wakings.count; i++) {
        sc_waking waking = other->wakings.items[i];
        waking.wait = places[waking.wait];
        if (waking.wait != UINT32_MAX)
            sc_profile_add_waking(builder, waking, sc_stack_digest(&waking.waker));
    }
}

static void merge_stacks(sc_profile_builder *builder, const sc_profile *other,
                         const uint32_t *events)
{
    sc_profile *profile = builder->profile;
    uint32_t *places = sc_alloc(other->stacks.count, sizeof *places);
    for (size_t i = 0; i < other->stacks.count; i++) {
        sc_stack stack = other->stacks.items[i];
        stack.event = events[stack.event];
        stack.input = builder->request.inputs_apart ? (uint32_t)profile->inputs.count : 0;
        places[i] = add_stack(builder, &stack, sc_stack_digest(&stack));
        for (size_t j = 0; j < other->counter_count; j++)
            if (events[j] < profile->counter_count)
                profile->counters.items[places[i] * profile->counter_count + events[j]] +=
                    other->counters.items[i * other->counter_count + j];
    }
    add_references(builder, other, places);
    free(places);
}

sc_error *sc_profile_builder_merge(sc_profile_builder *builder, const sc_profile *other)
{
    sc_profile *profile = builder->profile;
    const sc_input *input = &other->inputs.items[0];
    if (!profile->inputs.count)
        profile->counter_count = other->counter_count;
    sc_u32_list events = {0};
    match_events(builder, other, &events);
    bool fits = true;
    for (size_t i = 0; i < events.count; i++)
        fits &= other->events.items[i].weight <=
                UINT64_MAX - profile->events.items[events.items[i]].weight;
    if (fits) {
        merge_stacks(builder, other, events.items);
        sc_profile_add_input(profile, &input->info, &input->totals);
    }
    SC_ARRAY_DEINIT(&events);
    return fits ? NULL : sc_error_wrap(sc_weight_overflow(), "%s", input->info.path);
}

sc_profile *sc_profile_rewritten(const sc_profile *profile,
                                 void (*rewrite)(void *context, sc_stack *stack), void *context)
{
    sc_profile_builder builder;
    sc_profile_builder_init(&builder, profile->session, (sc_profile_request){0});
    sc_profile *copy = builder.profile;
    copy->counter_count = profile->counter_count;
    for (size_t i = 0; i < profile->inputs.count; i++)
        sc_profile_add_input(copy, &profile->inputs.items[i].info,
                             &profile->inputs.items[i].totals);
    for (size_t i = 0; i < profile->events.count; i++) {
        SC_PUSH(&copy->events, profile->events.items[i]);
        copy->events.items[i].samples = copy->events.items[i].weight = 0;
    }
    uint32_t *places = sc_alloc(profile->stacks.count, sizeof *places);
    for (size_t i = 0; i < profile->stacks.count; i++) {
        sc_stack stack = profile->stacks.items[i];
        rewrite(context, &stack);
        places[i] = stack.depth ? add_stack(&builder, &stack, sc_stack_digest(&stack)) : UINT32_MAX;
        for (size_t j = 0; stack.depth && j < copy->counter_count; j++)
            copy->counters.items[places[i] * copy->counter_count + j] +=
                profile->counters.items[i * copy->counter_count + j];
    }
    add_references(&builder, profile, places);
    free(places);
    builder.profile = NULL;
    sc_profile_builder_deinit(&builder);
    return copy;
}
