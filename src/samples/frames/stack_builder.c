#include "samples/frames/stack_builder.h"

#include "samples/frames/chain_cache.h"
#include "samples/frames/chain_reader.h"
#include "samples/frames/chain_rules.h"
#include "samples/frames/named_frames.h"

// How many samples ahead of its turn a chain is digested.
enum { CHAIN_LEAD = 4 };

typedef struct {
    sc_chain_key key;
    bool has_key;
} expected_chain;

struct sc_stack_builder {
    const sc_session *session;
    const sc_recording_info *info;
    bool needs_callers;
    sc_chain_reader chains;
    sc_chain_cache known_chains;
    sc_named_frames named;
};

sc_stack_builder *sc_stack_builder_create(sc_session *session, const sc_recording_info *info,
                                          sc_modules *modules, sc_address_book *book)
{
    sc_stack_builder *builder = SC_NEW(sc_stack_builder);
    builder->session = session;
    builder->info = info;
    builder->needs_callers =
        !session->rules.chains.leaf_only || sc_chain_rules_need_callers(session);
    builder->chains.info = info;
    builder->known_chains = (sc_chain_cache)SC_CHAIN_CACHE_INITIALIZER;
    sc_address_cache_init(&builder->chains.cache, session, modules, book);
    if (session->reshaper.makes_other) // No maker makes that frame, and it has no traits.
        SC_EXTEND(&builder->chains.cache.maker.traits, session->reshaper.other.index + 1);
    return builder;
}

void sc_stack_builder_destroy(sc_stack_builder *builder)
{
    if (!builder)
        return;
    sc_chain_reader_deinit(&builder->chains);
    sc_chain_cache_deinit(&builder->known_chains);
    sc_named_frames_deinit(&builder->named);
    free(builder);
}

static const sc_traits *traits_of(const sc_stack_builder *builder)
{
    return builder->chains.cache.maker.traits.items;
}

// The sample's frames are the batch's from `start` on. They get their address once all are in.
static inline void keep(sc_batch *batch, const sc_sample *sample, size_t start, size_t depth)
{
    batch->frames.count = start + depth;
    SC_RESERVE(&batch->samples, 1);
    sc_sample *kept = &batch->samples.items[batch->samples.count++];
    *kept = *sample;
    kept->depth = (uint32_t)depth;
}

static inline void apply_rules(sc_stack_builder *builder, sc_batch *batch, sc_sample *sample,
                               size_t start)
{
    const sc_session *session = builder->session;
    size_t depth = batch->frames.count - start;
    if (builder->needs_callers)
        depth = sc_chain_rules_apply(&builder->chains.cache.maker, batch->frames.items + start,
                                     depth, &sample->flags);
    if (session->rules.chains.leaf_only) {
        depth = SC_MIN(depth, 1);
        sample->flags &= ~(uint32_t)(SC_SAMPLE_UNMAPPED_CALLER | SC_SAMPLE_CUT_SHORT);
    }
    batch->frames.count = start;
    if (depth)
        keep(batch, sample, start, depth);
}

static void resolve_branches(sc_stack_builder *builder, sc_batch *batch, const sc_pending *pending,
                             sc_span branches)
{
    for (sc_cursor cursor = sc_cursor_of(branches); cursor.left;) {
        uint64_t source = sc_cursor_u64(&cursor);
        uint64_t target = sc_cursor_u64(&cursor);
        sc_cursor_skip(&cursor, 8); // The flags.
        if (!source || !target)
            continue;
        size_t start = batch->frames.count;
        sc_chain_add_branch_end(&builder->chains, pending, target, &batch->frames);
        sc_chain_add_branch_end(&builder->chains, pending, source, &batch->frames);
        batch->frames.count = start;
        if (sc_chain_rules_apply_to_branch(&builder->chains.cache.maker,
                                           batch->frames.items + start))
            keep(batch, &pending->sample, start, 2);
    }
}

static void resolve_chain(sc_stack_builder *builder, sc_batch *batch, sc_pending *pending,
                          const sc_sample_fields *fields)
{
    size_t start = batch->frames.count;
    sc_chain_add_sampled(&builder->chains, pending, &batch->frames);
    sc_chain_add_callers(&builder->chains, pending, fields, &batch->frames);
    if (SC_UNLIKELY(pending->sample.flags & SC_SAMPLE_WAKER)) // The filters are about its wait.
        keep(batch, &pending->sample, start, batch->frames.count - start);
    else
        apply_rules(builder, batch, &pending->sample, start);
}

static inline void resolve(sc_stack_builder *builder, sc_batch *batch, sc_pending *pending)
{
    sc_sample *sample = &pending->sample;
    size_t start = batch->frames.count;
    sc_sample_fields fields;
    if (SC_UNLIKELY(sample->flags & (SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT))) {
        keep(batch, sample, start, 0);
    } else if (SC_UNLIKELY(builder->info->recorder->names_frames ||
                           (sample->flags & SC_SAMPLE_STACKLESS))) {
        sc_named_frames_add(&builder->named, &builder->chains.cache, pending->body, &batch->frames);
        apply_rules(builder, batch, sample, start);
    } else if (!builder->needs_callers && !builder->session->rules.samples.branches) {
        sc_chain_add_sampled(&builder->chains, pending, &batch->frames);
        apply_rules(builder, batch, sample, start);
    } else if (sc_sample_fields_decode(&builder->info->attrs.items[pending->attr], pending->body,
                                       &fields)) {
        sample->raw = fields.raw;
        if (builder->session->rules.samples.branches)
            resolve_branches(builder, batch, pending, fields.branches);
        else
            resolve_chain(builder, batch, pending, &fields);
    }
}

static void recall_chain(sc_stack_builder *builder, sc_batch *batch, sc_pending *pending,
                         sc_chain_key key)
{
    sc_chain_cache *cache = &builder->known_chains;
    sc_sample *sample = &pending->sample;
    size_t start = batch->frames.count;
    sc_cached_chain *entry = sc_chain_cache_find(cache, key);
    if (entry->is_filled) {
        sample->raw = (sc_span){0};
        sc_chain_cache_expand(cache, entry, &batch->frames);
        sample->flags |= entry->flags;
        if (entry->depth)
            keep(batch, sample, start, entry->depth);
        return;
    }
    uint32_t recorded_flags = sample->flags;
    resolve(builder, batch, pending);
    sc_chain_cache_fill(cache, entry, batch->frames.items + start, batch->frames.count - start,
                        sample->flags & ~recorded_flags);
}

static inline sc_record record_of(const sc_turn *turn)
{
    return (sc_record){{turn->body, turn->size}, .misc = turn->misc};
}

static inline sc_pending *take_turn(const sc_stack_builder *builder, sc_batch *batch,
                                    const sc_turn *turn)
{
    sc_pending *pending = &batch->pending.items[turn->pending];
    if (turn->body) {
        sc_record record = record_of(turn);
        sc_sample_fields fields;
        sc_sample_head_decode(&builder->info->attrs.items[pending->attr], record.body, &fields);
        sc_pending_set_head(pending, &record, &fields);
    }
    return pending;
}

static inline void prefetch_record(const sc_stack_builder *builder, const sc_batch *batch,
                                   const sc_turn *turn)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 1024 };
    sc_span body = turn->body ? record_of(turn).body : batch->pending.items[turn->pending].body;
    size_t size = SC_MIN(body.size, builder->needs_callers ? MOST_BYTES : CACHE_LINE + 1);
    for (size_t at = 0; at < size; at += CACHE_LINE)
        SC_PREFETCH(body.data + at);
}

// Sampled addresses are the most varied, so theirs are the lookups that miss the processor's cache.
static inline void prefetch_address(const sc_stack_builder *builder, const sc_batch *batch,
                                    const sc_turn *turn)
{
    const sc_pending *pending = &batch->pending.items[turn->pending];
    uint64_t ip = pending->ip;
    unsigned mode = pending->mode;
    if (turn->body) {
        sc_record record = record_of(turn);
        ip = sc_sample_ip(&builder->info->attrs.items[pending->attr], record.body);
        mode = sc_record_mode(&record);
    }
    sc_address_cache_prefetch(&builder->chains.cache,
                              mode == SC_MODE_KERNEL ? &pending->kernel_maps : &pending->user_maps,
                              ip);
}

// Gives the samples their frames, which no longer move, and sums them.
static void complete_samples(const sc_stack_builder *builder, sc_batch *batch)
{
    const sc_frame_id *frames = batch->frames.items;
    const sc_traits *traits = traits_of(builder);
    for (size_t i = 0; i < batch->samples.count; i++) {
        sc_sample *sample = &batch->samples.items[i];
        sample->frames = frames;
        if (!sample->depth)
            continue;
        SC_EXTEND(&batch->sums, sample->event + 1);
        sc_event_sum *sum = &batch->sums.items[sample->event];
        bool is_waker = sample->flags & SC_SAMPLE_WAKER;
        batch->waker_count += is_waker;
        sum->samples += !is_waker;
        sum->weight += sample->weight;
        batch->has_overflowed |= sum->weight < sample->weight;
        sum->unnamed_weight += traits[frames->index] & SC_TRAIT_UNNAMED ? sample->weight : 0;
        frames += sample->depth;
    }
}

// It has no key unless the chain is all that the sample's frames depend on.
static inline expected_chain expect_chain(const sc_stack_builder *builder, const sc_batch *batch,
                                          const sc_turn *turn)
{
    const sc_pending *pending = &batch->pending.items[turn->pending];
    sc_record record =
        turn->body ? record_of(turn) : (sc_record){pending->body, .misc = pending->mode};
    sc_sample_fields fields;
    if (!record.body.size || pending->deferred_chain.size || pending->sample.unwind_failure ||
        (pending->sample.flags & (SC_SAMPLE_WAKER | SC_SAMPLE_STACKLESS)) ||
        !sc_sample_fields_decode(&builder->info->attrs.items[pending->attr], record.body,
                                 &fields) ||
        fields.stack.size || fields.branches.size || fields.raw.size)
        return (expected_chain){0};
    return (expected_chain){
        sc_chain_cache_expect(&builder->known_chains, pending, sc_record_mode(&record), &fields),
        true};
}

static void resolve_by_chains(sc_stack_builder *builder, sc_batch *batch)
{
    const sc_turn *turns = batch->turns.items;
    size_t count = batch->turns.count;
    expected_chain ring[CHAIN_LEAD] = {0};
    for (size_t i = 0; i < count + CHAIN_LEAD; i++) {
        expected_chain due = ring[i % CHAIN_LEAD];
        if (i + CHAIN_LEAD < count)
            prefetch_record(builder, batch, &turns[i + CHAIN_LEAD]);
        if (i < count)
            ring[i % CHAIN_LEAD] = expect_chain(builder, batch, &turns[i]);
        sc_chain_cache_prefetch(&builder->known_chains,
                                ring[(i + CHAIN_LEAD / 2) % CHAIN_LEAD].key);
        if (i < CHAIN_LEAD)
            continue;
        sc_pending *pending = take_turn(builder, batch, &turns[i - CHAIN_LEAD]);
        if (due.has_key)
            recall_chain(builder, batch, pending, due.key);
        else
            resolve(builder, batch, pending);
    }
    sc_chain_cache_judge(&builder->known_chains, count);
}

static void resolve_by_addresses(sc_stack_builder *builder, sc_batch *batch)
{
    size_t distance = builder->needs_callers ? 2 : 10;
    const sc_turn *turns = batch->turns.items;
    for (size_t i = 0; i < batch->turns.count; i++) {
        if (i + 2 * distance < batch->turns.count) {
            prefetch_record(builder, batch, &turns[i + 2 * distance]);
            prefetch_address(builder, batch, &turns[i + distance]);
        }
        resolve(builder, batch, take_turn(builder, batch, &turns[i]));
    }
}

void sc_stack_builder_run(sc_stack_builder *builder, sc_batch *batch)
{
    SC_RESERVE(&batch->frames, 1);
    bool has_chains = builder->needs_callers && !builder->info->recorder->names_frames &&
                      !builder->session->rules.samples.branches;
    if (has_chains && sc_chain_cache_wake(&builder->known_chains, batch->turns.count))
        resolve_by_chains(builder, batch);
    else
        resolve_by_addresses(builder, batch);
    complete_samples(builder, batch);
}
