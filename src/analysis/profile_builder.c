#include "analysis/profile_builder.h"

#include "base/map.h"
#include "base/workers.h"
#include "recording/format.h"

enum {
    STACK_FLAGS = SC_SAMPLE_OFF_CPU | SC_SAMPLE_PREEMPTED | SC_SAMPLE_STACKLESS |
                  SC_SAMPLE_UNTIMED | SC_SAMPLE_IN_INTERRUPT | SC_SAMPLE_UNMAPPED_CALLER |
                  SC_SAMPLE_CUT_SHORT | SC_SAMPLE_GLUE_HIDDEN | SC_SAMPLE_IN_GLUE,
    NEAR_LEAD = 8, // These two are distances to prefetch at.
    FAR_LEAD = 16,
    SPARSE_SLOTS = 1 << 17,
    CACHED_STACKS = 4096, // So few stay in the processor's cache.
};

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

static inline sc_digest digest_of(const sc_stack *stack)
{
    sc_digest digest = sc_digest_bytes(stack->frames, stack->depth * sizeof *stack->frames);
    // Both mixes are one to one, so stacks with equal frames and another owner stay apart.
    digest.low ^= sc_hash_u64(sc_stack_place(stack));
    digest.high ^=
        sc_hash_u64((uint64_t)stack->input << 32 | (uint64_t)stack->event << 16 | stack->flags);
    return digest;
}

static inline uint64_t hash_of(sc_digest digest)
{
    return digest.low ^ digest.high;
}

// The index of the stack with this digest. A new one is left for the caller to fill in.
static inline uint32_t number_stack(sc_profile_builder *builder, sc_digest digest, bool *out_is_new)
{
    sc_profile *profile = builder->profile;
    sc_index_probe probe = sc_index_start(&builder->index, hash_of(digest));
    *out_is_new = false;
    for (uint32_t at; sc_index_next(&builder->index, &probe, &at);) {
        sc_digest known = builder->known.items[at].digest;
        if (known.low == digest.low && known.high == digest.high)
            return at;
    }
    *out_is_new = true;
    uint32_t at = (uint32_t)profile->stacks.count;
    SC_RESERVE(&profile->stacks, 1);
    SC_PUSH(&builder->known, (sc_known_stack){digest});
    profile->stacks.count++;
    SC_EXTEND(&profile->counters, profile->stacks.count * profile->counter_count);
    sc_index_add(&builder->index, probe, at);
    return at;
}

// Returns the index of the stack that `addition` was added to.
static uint32_t add_stack(sc_profile_builder *builder, const sc_stack *addition, sc_digest digest)
{
    sc_profile *profile = builder->profile;
    sc_event *event = &profile->events.items[addition->event];
    event->samples += addition->samples;
    event->weight += addition->weight;
    bool is_new;
    uint32_t at = number_stack(builder, digest, &is_new);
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

static void add_waking(sc_profile_builder *builder, sc_waking addition, sc_digest digest)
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

static inline sc_stack stack_of(const sc_sample *sample, sc_profile_request request)
{
    return (sc_stack){
        .frames = sample->frames,
        .thread = sample->thread,
        .weight = sample->weight,
        .samples = 1,
        .squared_weights = (double)sample->weight * (double)sample->weight,
        .depth = sample->depth,
        .event = sample->event,
        .flags = sample->flags & STACK_FLAGS,
        .cpu = request.cpus_apart ? (uint16_t)SC_MIN(sample->cpu, UINT16_MAX) : 0,
    };
}

sc_stack sc_stack_of_sample(const sc_sample *sample)
{
    return stack_of(sample, (sc_profile_request){0});
}

// All that summing reads of a sample whose stack is known.
typedef struct {
    sc_digest digest;
    uint64_t weight;
    uint32_t sample;
    bool is_waker;
} digested;

// A new stack has room for its frames, and a worker copies them there.
typedef struct {
    sc_frame_id *frames;
    uint32_t sample;
} due_copy;

typedef struct {
    SC_ARRAY(digested) samples;
    sc_repeat_list repeats; // Of stacks that this batch or an earlier one has handed in.
    SC_ARRAY(due_copy) copies;
    char rest_of_cache_line[56];
} batch_notes;

typedef struct {
    sc_profile_builder *builder;
    batch_notes *notes;  // By slot.
    sc_repeats *repeats; // By thread.
} reading;

// A timeline, counters and wakers all refer to each sample's stack by its index.
static void take_out_repeats(const sc_profile_builder *builder, const sc_sample_batch *batch,
                             sc_repeats *repeats, batch_notes *notes)
{
    if (builder->request.timeline || builder->profile->counter_count ||
        !sc_repeats_wake(repeats, batch->count))
        return;
    digested *samples = notes->samples.items;
    size_t kept = 0;
    for (size_t i = 0; i < notes->samples.count; i++) {
        if (i + NEAR_LEAD < notes->samples.count)
            SC_PREFETCH(sc_repeats_slot(repeats, samples[i + NEAR_LEAD].digest));
        if ((batch->samples[samples[i].sample].flags & (SC_SAMPLE_OFF_CPU | SC_SAMPLE_WAKER)) ||
            !sc_repeats_add(repeats, samples[i].digest, samples[i].weight, &notes->repeats))
            samples[kept++] = samples[i];
    }
    notes->samples.count = kept;
}

static void digest_batch(void *context, const sc_sample_batch *batch, unsigned thread)
{
    const reading *state = context;
    batch_notes *notes = &state->notes[batch->slot];
    sc_profile_request request = state->builder->request;
    notes->samples.count = notes->repeats.count = notes->copies.count = 0;
    SC_RESERVE(&notes->samples, batch->count);
    digested *next = notes->samples.items;
    for (uint32_t i = 0; i < batch->count; i++) {
        const sc_sample *sample = &batch->samples[i];
        sc_stack stack = stack_of(sample, request);
        if (sample->depth)
            *next++ = (digested){digest_of(&stack), sample->weight, i,
                                 (sample->flags & SC_SAMPLE_WAKER) != 0};
    }
    notes->samples.count = batch->count ? (size_t)(next - notes->samples.items) : 0;
    take_out_repeats(state->builder, batch, &state->repeats[thread], notes);
}

// Fetches the slot of a digest that is well ahead, and the stack that a nearer one most likely
// leads to. False if that one is new.
static inline bool prefetch_stack(const sc_profile_builder *builder, sc_digest later,
                                  sc_digest soon)
{
    sc_index_prefetch(&builder->index, hash_of(later));
    sc_index_probe probe = sc_index_search(hash_of(soon));
    uint32_t at;
    if (!sc_index_next(&builder->index, &probe, &at))
        return false;
    SC_PREFETCH(&builder->known.items[at]);
    SC_PREFETCH(&builder->profile->stacks.items[at].samples);
    return true;
}

static inline bool prefetches(const sc_profile_builder *builder, size_t left)
{
    return left > FAR_LEAD && builder->known.count >= CACHED_STACKS;
}

static inline void add_to_known(sc_profile_builder *builder, uint32_t at, uint64_t weight,
                                uint64_t samples, sc_squares squares)
{
    sc_stack *stack = &builder->profile->stacks.items[at];
    squares = builder->known.items[at].squares += squares;
    stack->weight += weight;
    stack->samples += samples;
    stack->squared_weights = (double)(uint64_t)(squares >> 64) * 0x1p64 + (double)(uint64_t)squares;
}

static void add_repeats(sc_profile_builder *builder, const sc_repeat_list *repeats)
{
    for (size_t i = 0; i < repeats->count; i++) {
        const sc_repeat *next = &repeats->items[i];
        if (prefetches(builder, repeats->count - i))
            prefetch_stack(builder, next[FAR_LEAD].digest, next[NEAR_LEAD].digest);
        bool is_new;
        if (next->samples)
            add_to_known(builder, number_stack(builder, next->digest, &is_new), next->weight,
                         next->samples, next->squares);
    }
}

static inline uint32_t add_sample(sc_profile_builder *builder, const sc_sample *sample,
                                  const digested *next, batch_notes *notes)
{
    sc_profile *profile = builder->profile;
    bool is_new;
    uint32_t at = number_stack(builder, next->digest, &is_new);
    if (is_new) {
        sc_stack *stack = &profile->stacks.items[at];
        sc_frame_id *frames = sc_arena_alloc(&profile->arena, sample->depth, sizeof *frames);
        SC_PUSH(&notes->copies, (due_copy){frames, next->sample});
        *stack = stack_of(sample, builder->request);
        stack->frames = frames;
        builder->known.items[at].squares = sc_square_of(next->weight);
    } else {
        add_to_known(builder, at, next->weight, 1, sc_square_of(next->weight));
    }
    if (builder->request.timeline)
        SC_PUSH(&profile->timeline, (sc_moment){sample->time_ns, sample->weight, at, sample->cpu});
    for (uint32_t j = 0; profile->counter_count && j < sample->counter_count; j++)
        profile->counters.items[at * profile->counter_count + sample->counters[j].event] +=
            sample->counters[j].increase;
    return at;
}

// The filters may have dropped the wait that a waker followed.
static bool follows_its_wait(const sc_sample *waker, size_t index)
{
    return index && (waker[-1].flags & SC_SAMPLE_OFF_CPU) && waker[-1].time_ns == waker->time_ns;
}

static sc_error *sum_batch(void *context, const sc_sample_batch *batch)
{
    sc_profile_builder *builder = ((reading *)context)->builder;
    batch_notes *notes = &((reading *)context)->notes[batch->slot];
    for (size_t i = 0; i < batch->event_count; i++) {
        builder->profile->events.items[i].samples += batch->sums[i].samples;
        builder->profile->events.items[i].weight += batch->sums[i].weight;
    }
    // A sparse table seldom needs a second probe, whose branch cannot be predicted.
    if (builder->index.count > builder->index.capacity / 4 &&
        builder->index.capacity < SPARSE_SLOTS)
        sc_index_grow(&builder->index);
    uint32_t at = 0;
    for (size_t i = 0; i < notes->samples.count; i++) {
        const digested *next = &notes->samples.items[i];
        const sc_sample *sample = &batch->samples[next->sample];
        if (prefetches(builder, notes->samples.count - i) &&
            !prefetch_stack(builder, next[FAR_LEAD].digest, next[NEAR_LEAD].digest))
            SC_PREFETCH(&batch->samples[next[NEAR_LEAD].sample].depth);
        if (SC_LIKELY(!next->is_waker))
            at = add_sample(builder, sample, next, notes);
        else if (follows_its_wait(sample, next->sample))
            add_waking(builder, (sc_waking){at, stack_of(sample, builder->request)}, next->digest);
    }
    add_repeats(builder, &notes->repeats);
    return NULL;
}

static void copy_frames(void *context, const sc_sample_batch *batch)
{
    const batch_notes *notes = &((reading *)context)->notes[batch->slot];
    for (size_t i = 0; i < notes->copies.count; i++) {
        const sc_sample *sample = &batch->samples[notes->copies.items[i].sample];
        memcpy(notes->copies.items[i].frames, sample->frames,
               sample->depth * sizeof *sample->frames);
    }
}

static void describe_events(sc_profile *profile, const sc_stream *stream)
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

static void add_input(sc_profile *profile, const sc_recording_info *info,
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

sc_error *sc_profile_builder_read(sc_profile_builder *builder, sc_stream *stream, unsigned jobs)
{
    if (builder->request.cpus_apart)
        SC_TRY(sc_stream_check_field(stream, SC_FIELD_CPU));
    describe_events(builder->profile, stream);
    unsigned slots = sc_pipeline_slots(jobs);
    reading state = {builder, sc_alloc_zeroed(slots, sizeof *state.notes),
                     sc_alloc_zeroed(jobs, sizeof *state.repeats)};
    sc_error *error = sc_stream_run(
        stream, jobs, &(sc_sample_consumer){digest_batch, sum_batch, &state, copy_frames});
    sc_recording_info info = *sc_stream_info(stream);
    info.traces_off_cpu |= sc_stream_wait_plan(stream)->mode != SC_OFF_CPU_RECORDED;
    if (!error)
        add_input(builder->profile, &info, sc_stream_totals_of(stream));
    for (unsigned i = 0; i < jobs; i++) {
        if (!error)
            add_repeats(builder, &state.repeats[i].slots);
        SC_ARRAY_DEINIT(&state.repeats[i].slots);
    }
    free(state.repeats);
    for (unsigned i = 0; i < slots; i++) {
        SC_ARRAY_DEINIT(&state.notes[i].samples);
        SC_ARRAY_DEINIT(&state.notes[i].repeats);
        SC_ARRAY_DEINIT(&state.notes[i].copies);
    }
    free(state.notes);
    return error;
}

sc_profile *sc_profile_of_stacks(const sc_session *session, const sc_stream *stream,
                                 const sc_stack *stacks, size_t count)
{
    sc_profile_builder builder;
    sc_profile_builder_init(&builder, session, (sc_profile_request){0});
    sc_profile *profile = builder.profile;
    describe_events(profile, stream);
    add_input(profile, sc_stream_info(stream), sc_stream_totals_of(stream));
    for (size_t i = 0; i < count; i++)
        add_stack(&builder, &stacks[i], digest_of(&stacks[i]));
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
            add_waking(builder, waking, digest_of(&waking.waker));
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
        places[i] = add_stack(builder, &stack, digest_of(&stack));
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
        add_input(profile, &input->info, &input->totals);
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
        add_input(copy, &profile->inputs.items[i].info, &profile->inputs.items[i].totals);
    for (size_t i = 0; i < profile->events.count; i++) {
        SC_PUSH(&copy->events, profile->events.items[i]);
        copy->events.items[i].samples = copy->events.items[i].weight = 0;
    }
    uint32_t *places = sc_alloc(profile->stacks.count, sizeof *places);
    for (size_t i = 0; i < profile->stacks.count; i++) {
        sc_stack stack = profile->stacks.items[i];
        rewrite(context, &stack);
        places[i] = stack.depth ? add_stack(&builder, &stack, digest_of(&stack)) : UINT32_MAX;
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
