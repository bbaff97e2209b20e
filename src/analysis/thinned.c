// An event's samples are dealt in turn onto piles. A pile sums them, and keeps the stack of one,
// drawn with a chance in proportion to its weight.
#include "analysis/thinned.h"

#include "analysis/profile_builder.h"
#include "analysis/unfold.h"

enum {
    PILES = 4096,
    LEFT_OUT = SC_SAMPLE_OFF_CPU | SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT | SC_SAMPLE_WAKER,
};

typedef struct {
    SC_ARRAY(sc_stack) piles; // Which own their frames.
    size_t dealt;
} deck;

typedef struct {
    const sc_sample_consumer *consumer;
    SC_ARRAY(deck) decks; // By event.
    sc_u32_list events;   // In first-seen order.
} thinning;

static SC_NO_INLINE void keep_stack(sc_stack *pile, const sc_sample *sample)
{
    sc_stack kept = sc_stack_of_sample(sample);
    sc_frame_id *frames = sc_alloc(sample->depth, sizeof *frames);
    kept.frames = memcpy(frames, sample->frames, sample->depth * sizeof *frames);
    kept.weight = pile->weight;
    kept.samples = pile->samples;
    kept.squared_weights = pile->squared_weights;
    free((void *)pile->frames);
    *pile = kept;
}

static inline void deal(thinning *work, const sc_sample *sample)
{
    SC_EXTEND(&work->decks, (size_t)sample->event + 1);
    deck *own = &work->decks.items[sample->event];
    if (!own->dealt)
        SC_PUSH(&work->events, sample->event);
    size_t at = own->dealt++ % PILES;
    SC_EXTEND(&own->piles, at + 1);
    sc_stack *pile = &own->piles.items[at];
    double weight = (double)sample->weight;
    pile->weight += sample->weight;
    pile->samples++;
    pile->squared_weights += weight * weight;
    double draw = (double)(uint32_t)sc_hash_u64(own->dealt) / UINT32_MAX;
    if (draw * (double)pile->weight <= weight)
        keep_stack(pile, sample);
}

static void prepare(void *context, const sc_sample_batch *batch, unsigned thread)
{
    const sc_sample_consumer *consumer = ((thinning *)context)->consumer;
    if (consumer->prepare)
        consumer->prepare(consumer->context, batch, thread);
}

static sc_error *commit(void *context, const sc_sample_batch *batch)
{
    thinning *work = context;
    for (size_t i = 0; i < batch->count; i++)
        if (!(batch->samples[i].flags & LEFT_OUT) && batch->samples[i].depth)
            deal(work, &batch->samples[i]);
    return work->consumer->commit(work->consumer->context, batch);
}

static void finish(void *context, const sc_sample_batch *batch)
{
    const sc_sample_consumer *consumer = ((thinning *)context)->consumer;
    consumer->finish(consumer->context, batch);
}

sc_error *sc_thinned_run(const sc_session *session, sc_stream *stream,
                         const sc_sample_consumer *consumer, sc_profile **out)
{
    thinning work = {consumer};
    sc_error *error = sc_stream_run(
        stream, session->jobs,
        &(sc_sample_consumer){prepare, commit, &work, consumer->finish ? finish : NULL});
    SC_ARRAY(sc_stack) stacks = {0};
    for (size_t i = 0; i < work.events.count; i++) {
        deck *own = &work.decks.items[work.events.items[i]];
        for (size_t j = 0; j < own->piles.count; j++)
            SC_PUSH(&stacks, own->piles.items[j]);
        SC_ARRAY_DEINIT(&own->piles);
    }
    if (!error) {
        *out = sc_profile_of_stacks(session, stream, stacks.items, stacks.count);
        sc_profile_unfold(*out);
    }
    for (size_t i = 0; i < stacks.count; i++)
        free((void *)stacks.items[i].frames);
    SC_ARRAY_DEINIT(&stacks);
    SC_ARRAY_DEINIT(&work.decks);
    SC_ARRAY_DEINIT(&work.events);
    return error;
}
