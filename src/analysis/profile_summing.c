#include "analysis/profile_summing.h"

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
            *next++ = (digested){sc_stack_digest(&stack), sample->weight, i,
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
    sc_index_prefetch(&builder->index, sc_stack_hash(later));
    sc_index_probe probe = sc_index_search(sc_stack_hash(soon));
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
            add_to_known(builder, sc_profile_number_stack(builder, next->digest, &is_new),
                         next->weight, next->samples, next->squares);
    }
}

static inline uint32_t add_sample(sc_profile_builder *builder, const sc_sample *sample,
                                  const digested *next, batch_notes *notes)
{
    sc_profile *profile = builder->profile;
    bool is_new;
    uint32_t at = sc_profile_number_stack(builder, next->digest, &is_new);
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
            sc_profile_add_waking(builder, (sc_waking){at, stack_of(sample, builder->request)},
                                  next->digest);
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

sc_error *sc_profile_builder_read(sc_profile_builder *builder, sc_stream *stream, unsigned jobs)
{
    if (builder->request.cpus_apart)
        SC_TRY(sc_stream_check_field(stream, SC_FIELD_CPU));
    sc_profile_describe_events(builder->profile, stream);
    unsigned slots = sc_pipeline_slots(jobs);
    reading state = {builder, sc_alloc_zeroed(slots, sizeof *state.notes),
                     sc_alloc_zeroed(jobs, sizeof *state.repeats)};
    sc_error *error = sc_stream_run(
        stream, jobs, &(sc_sample_consumer){digest_batch, sum_batch, &state, copy_frames});
    sc_recording_info info = *sc_stream_info(stream);
    info.traces_off_cpu |= sc_stream_wait_plan(stream)->mode != SC_OFF_CPU_RECORDED;
    if (!error)
        sc_profile_add_input(builder->profile, &info, sc_stream_totals_of(stream));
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
