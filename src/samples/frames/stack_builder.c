#include "samples/frames/stack_builder.h"

#include "samples/frames/chain_cache.h"
#include "samples/frames/chain_reader.h"
#include "samples/frames/chain_rules.h"
#include "samples/frames/named_frames.h"
#include "samples/frames/sampled_addresses.h"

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
    sc_sampled_addresses sampled;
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
    sc_sampled_addresses_deinit(&builder->sampled);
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

static inline void add_sampled(sc_stack_builder *builder, sc_batch *batch,
                               const sc_pending *pending, sc_location sampled)
{
    sc_address_cache *cache = &builder->chains.cache;
    if (sampled == SC_NO_LOCATION) {
        sc_space space = sc_space_of(pending, pending->mode, builder->info->recorder);
        sampled = sc_address_cache_find(cache, &space, pending->ip);
    }
    sc_address_cache_expand(cache, sampled, &batch->frames);
}

static void resolve_chain(sc_stack_builder *builder, sc_batch *batch, sc_pending *pending,
                          sc_location sampled, const sc_sample_fields *fields)
{
    size_t start = batch->frames.count;
    add_sampled(builder, batch, pending, sampled);
    sc_chain_add_callers(&builder->chains, pending, fields, &batch->frames);
    if (SC_UNLIKELY(pending->sample.flags & SC_SAMPLE_WAKER)) // The filters are about its wait.
        keep(batch, &pending->sample, start, batch->frames.count - start);
    else
        apply_rules(builder, batch, &pending->sample, start);
}

// `sampled` is SC_NO_LOCATION unless the sampled address has been looked up already.
static inline void resolve(sc_stack_builder *builder, sc_batch *batch, sc_pending *pending,
                           sc_location sampled)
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
        add_sampled(builder, batch, pending, sampled);
        apply_rules(builder, batch, sample, start);
    } else if (sc_sample_fields_decode(&builder->info->attrs.items[pending->attr], pending->body,
                                       &fields)) {
        sample->raw = fields.raw;
        if (builder->session->rules.samples.branches)
            resolve_branches(builder, batch, pending, fields.branches);
        else
            resolve_chain(builder, batch, pending, sampled, &fields);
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
    resolve(builder, batch, pending, SC_NO_LOCATION);
    sc_chain_cache_fill(cache, entry, batch->frames.items + start, batch->frames.count - start,
                        sample->flags & ~recorded_flags);
}

static inline sc_pending *take_turn(const sc_stack_builder *builder, sc_batch *batch,
                                    const sc_turn *turn)
{
    sc_pending *pending = &batch->pending.items[turn->pending];
    if (turn->body) {
        sc_record record = sc_turn_record(turn);
        sc_sample_fields fields;
        sc_sample_head_decode(&builder->info->attrs.items[pending->attr], record.body, &fields);
        sc_pending_set_head(pending, &record, &fields);
    }
    return pending;
}

static inline void prefetch_record(const sc_batch *batch, const sc_turn *turn)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 1024 };
    sc_span body =
        turn->body ? sc_turn_record(turn).body : batch->pending.items[turn->pending].body;
    size_t size = SC_MIN(body.size, MOST_BYTES);
    for (size_t at = 0; at < size; at += CACHE_LINE)
        SC_PREFETCH(body.data + at);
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
        turn->body ? sc_turn_record(turn) : (sc_record){pending->body, .misc = pending->mode};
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
            prefetch_record(batch, &turns[i + CHAIN_LEAD]);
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
            resolve(builder, batch, pending, SC_NO_LOCATION);
    }
    sc_chain_cache_judge(&builder->known_chains, count);
}

// After the sampled address, its nearest callers are the most varied.
static inline void prefetch_callers(const sc_stack_builder *builder, const sc_batch *batch,
                                    const sc_turn *turn)
{
    enum { FIRST_CALLER = 2, CALLER_COUNT = 8 }; // After a marker and the sampled address.
    const sc_pending *pending = &batch->pending.items[turn->pending];
    sc_sample_fields fields;
    if (!turn->body || !sc_sample_fields_decode(&builder->info->attrs.items[pending->attr],
                                                sc_turn_record(turn).body, &fields))
        return;
    size_t end = SC_MIN(fields.chain.size / 8, FIRST_CALLER + CALLER_COUNT);
    for (size_t i = FIRST_CALLER; i < end; i++)
        sc_address_cache_prefetch(&builder->chains.cache, &pending->user_maps,
                                  sc_load_u64(fields.chain.data + 8 * i));
}

static void resolve_by_addresses(sc_stack_builder *builder, sc_batch *batch)
{
    const sc_turn *turns = batch->turns.items;
    size_t count = batch->turns.count;
    sc_address_cache *cache = &builder->chains.cache;
    const sc_location *sampled =
        sc_sampled_addresses_locate(&builder->sampled, cache, builder->info, batch);
    for (size_t i = 0; i < count; i++) {
        if (builder->needs_callers && i + CHAIN_LEAD < count) {
            prefetch_record(batch, &turns[i + CHAIN_LEAD]);
            prefetch_callers(builder, batch, &turns[i + CHAIN_LEAD / 2]);
        }
        resolve(builder, batch, take_turn(builder, batch, &turns[i]), sampled[i]);
    }
    sc_sampled_addresses_remember(&builder->sampled, cache);
}

static void resolve_in_turn(sc_stack_builder *builder, sc_batch *batch)
{
    for (size_t i = 0; i < batch->turns.count; i++)
        resolve(builder, batch, take_turn(builder, batch, &batch->turns.items[i]), SC_NO_LOCATION);
}

void sc_stack_builder_run(sc_stack_builder *builder, sc_batch *batch)
{
    SC_RESERVE(&batch->frames, 1);
    bool has_addresses = !builder->info->recorder->names_frames;
    if (has_addresses)
        sc_address_cache_trim(&builder->chains.cache);
    if (!has_addresses || builder->session->rules.samples.branches)
        resolve_in_turn(builder, batch);
    else if (builder->needs_callers &&
             sc_chain_cache_wake(&builder->known_chains, batch->turns.count))
        resolve_by_chains(builder, batch);
    else
        resolve_by_addresses(builder, batch);
    complete_samples(builder, batch);
}
