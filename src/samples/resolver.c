#include "samples/resolver.h"

#include "samples/chain.h"
#include "samples/chain_rules.h"
#include "samples/named_frames.h"

struct sc_resolver {
    const sc_session *session;
    const sc_recording_info *info;
    bool needs_callers;
    sc_chain_reader chains;
    sc_named_frames named;
};

sc_resolver *sc_resolver_create(sc_session *session, const sc_recording_info *info,
                                sc_modules *modules)
{
    sc_resolver *resolver = SC_NEW(sc_resolver);
    resolver->session = session;
    resolver->info = info;
    resolver->needs_callers = !session->rules.leaf_only || sc_chain_rules_need_callers(session);
    resolver->chains.info = info;
    sc_locator_init(&resolver->chains.locator, session, modules);
    return resolver;
}

void sc_resolver_destroy(sc_resolver *resolver)
{
    if (!resolver)
        return;
    sc_chain_reader_deinit(&resolver->chains);
    sc_named_frames_deinit(&resolver->named);
    free(resolver);
}

static const sc_traits *traits_of(const sc_resolver *resolver)
{
    return resolver->chains.locator.namer.traits.items;
}

// The sample's frames are the batch's from `start` on. They get their address once all are in.
static inline void keep(const sc_resolver *resolver, sc_batch *batch, const sc_sample *sample,
                        size_t start, size_t depth)
{
    batch->frames.count = start + depth;
    if (depth && (traits_of(resolver)[batch->frames.items[start].index] & SC_TRAIT_UNNAMED))
        SC_PUSH(&batch->unnamed, (uint32_t)batch->samples.count);
    SC_PUSH(&batch->samples, *sample);
    batch->samples.items[batch->samples.count - 1].depth = (uint32_t)depth;
}

static inline void apply_rules(const sc_resolver *resolver, sc_batch *batch, sc_sample *sample,
                               size_t start)
{
    const sc_session *session = resolver->session;
    size_t depth = batch->frames.count - start;
    if (resolver->needs_callers)
        depth = sc_chain_rules_apply(session, traits_of(resolver), batch->frames.items + start,
                                     depth, &sample->flags);
    if (session->rules.leaf_only) {
        depth = SC_MIN(depth, 1);
        sample->flags &= ~(uint32_t)(SC_SAMPLE_UNMAPPED_CALLER | SC_SAMPLE_CUT_SHORT);
    }
    batch->frames.count = start;
    if (depth)
        keep(resolver, batch, sample, start, depth);
}

static void resolve_branches(sc_resolver *resolver, sc_batch *batch, const sc_pending *pending,
                             sc_span branches)
{
    for (sc_cursor cursor = sc_cursor_of(branches); cursor.left;) {
        uint64_t source = sc_cursor_u64(&cursor);
        uint64_t target = sc_cursor_u64(&cursor);
        sc_cursor_skip(&cursor, 8); // The flags.
        if (!source || !target)
            continue;
        size_t start = batch->frames.count;
        sc_chain_add_branch_end(&resolver->chains, pending, target, &batch->frames);
        sc_chain_add_branch_end(&resolver->chains, pending, source, &batch->frames);
        const sc_traits *traits = traits_of(resolver);
        sc_traits ends =
            traits[batch->frames.items[start].index] | traits[batch->frames.items[start + 1].index];
        batch->frames.count = start;
        if (!(ends & SC_TRAIT_IGNORED) &&
            (!resolver->session->focus.count || (ends & SC_TRAIT_FOCUSED)))
            keep(resolver, batch, &pending->sample, start, 2);
    }
}

static inline void resolve(sc_resolver *resolver, sc_batch *batch, sc_pending *pending)
{
    sc_sample *sample = &pending->sample;
    size_t start = batch->frames.count;
    sc_sample_fields fields;
    if (SC_UNLIKELY(sample->flags & (SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT))) {
        keep(resolver, batch, sample, start, 0);
    } else if (SC_UNLIKELY(resolver->info->recorder == SC_RECORDER_OTHER)) {
        sc_named_frames_add(&resolver->named, &resolver->chains.locator, pending->body,
                            &batch->frames);
        apply_rules(resolver, batch, sample, start);
    } else if (!resolver->needs_callers && !resolver->session->rules.branches) {
        sc_chain_add_sampled(&resolver->chains, pending, &batch->frames);
        apply_rules(resolver, batch, sample, start);
    } else if (sc_sample_fields_decode(&resolver->info->attrs.items[pending->attr], pending->body,
                                       &fields)) {
        sample->raw = fields.raw;
        if (resolver->session->rules.branches) {
            resolve_branches(resolver, batch, pending, fields.branches);
            return;
        }
        sc_chain_add_sampled(&resolver->chains, pending, &batch->frames);
        sc_chain_add_callers(&resolver->chains, pending, &fields, &batch->frames);
        apply_rules(resolver, batch, sample, start);
    }
}

// Sampled addresses are the most varied, so theirs are the lookups that miss the processor's cache.
static inline void prefetch(const sc_resolver *resolver, const sc_pending *soon)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 512 };
    const sc_maps *maps = soon->mode == SC_MODE_KERNEL ? &soon->kernel_maps : &soon->user_maps;
    sc_locator_prefetch(&resolver->chains.locator, maps, soon->ip);
    for (size_t at = 0; resolver->needs_callers && at < SC_MIN(soon->body.size, MOST_BYTES);
         at += CACHE_LINE)
        SC_PREFETCH(soon->body.data + at);
}

void sc_resolver_run(sc_resolver *resolver, sc_batch *batch)
{
    SC_RESERVE(&batch->frames, 1);
    size_t distance = resolver->needs_callers ? 3 : 12;
    for (size_t i = 0; i < batch->pending.count; i++) {
        if (i + distance < batch->pending.count)
            prefetch(resolver, &batch->pending.items[i + distance]);
        resolve(resolver, batch, &batch->pending.items[i]);
    }
    const sc_frame_id *frames = batch->frames.items;
    for (size_t i = 0; i < batch->samples.count; i++) {
        batch->samples.items[i].frames = frames;
        frames += batch->samples.items[i].depth;
    }
}
