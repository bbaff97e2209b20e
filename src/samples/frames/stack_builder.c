#include "samples/frames/stack_builder.h"

#include "samples/frames/chain_reader.h"
#include "samples/frames/chain_rules.h"
#include "samples/frames/named_frames.h"

struct sc_stack_builder {
    const sc_session *session;
    const sc_recording_info *info;
    bool needs_callers;
    sc_chain_reader chains;
    sc_named_frames named;
};

sc_stack_builder *sc_stack_builder_create(sc_session *session, const sc_recording_info *info,
                                          sc_modules *modules)
{
    sc_stack_builder *builder = SC_NEW(sc_stack_builder);
    builder->session = session;
    builder->info = info;
    builder->needs_callers =
        !session->rules.chains.leaf_only || sc_chain_rules_need_callers(session);
    builder->chains.info = info;
    sc_address_cache_init(&builder->chains.cache, session, modules);
    if (session->reshaper.makes_other) // No maker makes that frame, and it has no traits.
        SC_EXTEND(&builder->chains.cache.maker.traits, session->reshaper.other.index + 1);
    return builder;
}

void sc_stack_builder_destroy(sc_stack_builder *builder)
{
    if (!builder)
        return;
    sc_chain_reader_deinit(&builder->chains);
    sc_named_frames_deinit(&builder->named);
    free(builder);
}

static const sc_traits *traits_of(const sc_stack_builder *builder)
{
    return builder->chains.cache.maker.traits.items;
}

// The sample's frames are the batch's from `start` on. They get their address once all are in.
static inline void keep(const sc_stack_builder *builder, sc_batch *batch, const sc_sample *sample,
                        size_t start, size_t depth)
{
    batch->frames.count = start + depth;
    if (depth && (traits_of(builder)[batch->frames.items[start].index] & SC_TRAIT_UNNAMED))
        SC_PUSH(&batch->unnamed, (uint32_t)batch->samples.count);
    SC_PUSH(&batch->samples, *sample);
    batch->samples.items[batch->samples.count - 1].depth = (uint32_t)depth;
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
        keep(builder, batch, sample, start, depth);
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
            keep(builder, batch, &pending->sample, start, 2);
    }
}

static inline void resolve(sc_stack_builder *builder, sc_batch *batch, sc_pending *pending)
{
    sc_sample *sample = &pending->sample;
    size_t start = batch->frames.count;
    sc_sample_fields fields;
    if (SC_UNLIKELY(sample->flags & (SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT))) {
        keep(builder, batch, sample, start, 0);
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
        if (builder->session->rules.samples.branches) {
            resolve_branches(builder, batch, pending, fields.branches);
            return;
        }
        sc_chain_add_sampled(&builder->chains, pending, &batch->frames);
        sc_chain_add_callers(&builder->chains, pending, &fields, &batch->frames);
        if (SC_UNLIKELY(sample->flags & SC_SAMPLE_WAKER)) // The filters are about its wait.
            keep(builder, batch, sample, start, batch->frames.count - start);
        else
            apply_rules(builder, batch, sample, start);
    }
}

// Sampled addresses are the most varied, so theirs are the lookups that miss the processor's cache.
static inline void prefetch(const sc_stack_builder *builder, const sc_pending *soon)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 512 };
    const sc_maps *maps = soon->mode == SC_MODE_KERNEL ? &soon->kernel_maps : &soon->user_maps;
    sc_address_cache_prefetch(&builder->chains.cache, maps, soon->ip);
    for (size_t at = 0; builder->needs_callers && at < SC_MIN(soon->body.size, MOST_BYTES);
         at += CACHE_LINE)
        SC_PREFETCH(soon->body.data + at);
}

void sc_stack_builder_run(sc_stack_builder *builder, sc_batch *batch)
{
    SC_RESERVE(&batch->frames, 1);
    size_t distance = builder->needs_callers ? 3 : 12;
    for (size_t i = 0; i < batch->pending.count; i++) {
        if (i + distance < batch->pending.count)
            prefetch(builder, &batch->pending.items[i + distance]);
        resolve(builder, batch, &batch->pending.items[i]);
    }
    const sc_frame_id *frames = batch->frames.items;
    for (size_t i = 0; i < batch->samples.count; i++) {
        batch->samples.items[i].frames = frames;
        frames += batch->samples.items[i].depth;
    }
}
