// An event's samples are dealt in turn onto piles. A pile sums them, and keeps the stack of one,
// drawn with a chance in proportion to its weight.
#include "analysis/thinned.h"

#include "analysis/model/tally.h"
#include "analysis/profile_builder.h"
#include "analysis/profile_summing.h"
#include "analysis/unfold.h"

enum {
    MOST_PILES = 2048,
    MOST_FRAMES = 512 * MOST_PILES, // Stacks deeper than recorders usually give get fewer piles.
    LEFT_OUT = SC_SAMPLE_OFF_CPU | SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT | SC_SAMPLE_WAKER,
};

typedef struct {
    sc_tally all;
    uint64_t next_draw; // The sample that brings the weight this far is the next to be kept.
} pile;

typedef struct {
    sc_stack stack;
    SC_ARRAY(sc_frame_id) frames;
} kept_stack;

typedef struct {
    SC_ARRAY(pile) piles;
    SC_ARRAY(kept_stack) kept; // By pile, and apart from them, as they are seldom touched.
    size_t dealt;
    size_t next_pile;
    size_t first_frames; // The depths of the stacks that began the piles, summed.
} deck;

typedef struct {
    const sc_sample_consumer *consumer;
    SC_ARRAY(deck) decks; // By event.
    sc_u32_list events;   // In first-seen order.
} thinning;

// A stack that was drawn at the weight W is still the one at W / x with a chance of x.
static SC_NO_INLINE void keep_stack(deck *own, size_t at, const sc_sample *sample)
{
    SC_EXTEND(&own->kept, at + 1);
    kept_stack *kept = &own->kept.items[at];
    kept->stack = sc_stack_of_sample(sample);
    SC_RESERVE(&kept->frames, sample->depth);
    kept->stack.frames =
        memcpy(kept->frames.items, sample->frames, sample->depth * sizeof *sample->frames);
    double chance = ((double)(uint32_t)sc_hash_u64(own->dealt) + 1) / 0x1p32;
    double next = (double)own->piles.items[at].all.weight / chance;
    own->piles.items[at].next_draw = next < 0x1p63 ? (uint64_t)next + 1 : UINT64_MAX;
}

static void add_pile_or_go_round(thinning *work, deck *own, const sc_sample *sample)
{
    if (own->piles.count == MOST_PILES || own->first_frames >= MOST_FRAMES) {
        own->next_pile = 0;
        return;
    }
    if (!own->piles.count)
        SC_PUSH(&work->events, sample->event);
    SC_EXTEND(&own->piles, own->piles.count + 1);
    own->first_frames += sample->depth;
}

static inline void deal(thinning *work, const sc_sample *sample)
{
    SC_EXTEND(&work->decks, (size_t)sample->event + 1);
    deck *own = &work->decks.items[sample->event];
    if (SC_UNLIKELY(own->next_pile == own->piles.count))
        add_pile_or_go_round(work, own, sample);
    size_t at = own->next_pile++;
    own->dealt++;
    pile *sum = &own->piles.items[at];
    double weight = (double)sample->weight;
    sc_tally_add(
        &sum->all,
        &(sc_stack){.weight = sample->weight, .samples = 1, .squared_weights = weight * weight});
    if (SC_UNLIKELY(sum->all.weight >= sum->next_draw))
        keep_stack(own, at, sample);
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

static sc_profile *profile_of(const thinning *work, const sc_session *session,
                              const sc_stream *stream)
{
    SC_ARRAY(sc_stack) stacks = {0};
    for (size_t i = 0; i < work->events.count; i++) {
        const deck *own = &work->decks.items[work->events.items[i]];
        for (size_t at = 0; at < own->piles.count; at++) {
            sc_stack stack = own->kept.items[at].stack;
            stack.weight = own->piles.items[at].all.weight;
            stack.samples = own->piles.items[at].all.samples;
            stack.squared_weights = own->piles.items[at].all.squared_weights;
            SC_PUSH(&stacks, stack);
        }
    }
    sc_profile *profile = sc_profile_of_stacks(session, stream, stacks.items, stacks.count);
    sc_profile_unfold(profile);
    SC_ARRAY_DEINIT(&stacks);
    return profile;
}

static void thinning_deinit(thinning *work)
{
    for (size_t i = 0; i < work->decks.count; i++) {
        deck *own = &work->decks.items[i];
        for (size_t at = 0; at < own->kept.count; at++)
            SC_ARRAY_DEINIT(&own->kept.items[at].frames);
        SC_ARRAY_DEINIT(&own->kept);
        SC_ARRAY_DEINIT(&own->piles);
    }
    SC_ARRAY_DEINIT(&work->decks);
    SC_ARRAY_DEINIT(&work->events);
}

sc_error *sc_thinned_run(const sc_session *session, sc_stream *stream,
                         const sc_sample_consumer *consumer, sc_profile **out)
{
    thinning work = {consumer};
    sc_error *error = sc_stream_run(
        stream, session->jobs,
        &(sc_sample_consumer){prepare, commit, &work, consumer->finish ? finish : NULL});
    if (!error)
        *out = profile_of(&work, session, stream);
    thinning_deinit(&work);
    return error;
}
