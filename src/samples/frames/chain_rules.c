#include "samples/frames/chain_rules.h"

#include "samples/frames/glue.h"

bool sc_chain_rules_need_callers(const sc_session *session)
{
    return !session->rules.chains.show_art_frames || session->rules.frames.merge_jit ||
           session->rules.chains.hide_glue || session->removes_synthesized ||
           session->reshaper.rewrites.count;
}

// A run of runtime frames that touches Java code is only the machinery of running it. A frame that
// a trampoline calls stays: it is a JNI method that ART happens to implement. So does ART's own
// work, where frames are marked as such, with what it calls unless that leads back to Java.
static size_t hide_art_frames(const sc_traits *traits, sc_frame_id *frames, size_t depth)
{
    const sc_traits always_shown = SC_TRAIT_PINNED | SC_TRAIT_WORK;
    size_t kept = 0;
    bool follows_java = false;
    for (size_t at = 0; at < depth;) {
        size_t end = at;
        sc_traits in_run = 0;
        while (end < depth && (traits[frames[end].index] & SC_TRAIT_RUNTIME))
            in_run |= traits[frames[end++].index];
        size_t work_end = (in_run & SC_TRAIT_WORK) && !follows_java ? end : at;
        while (work_end > at && !(traits[frames[work_end - 1].index] & SC_TRAIT_WORK))
            work_end--;
        bool precedes_java = end < depth && (traits[frames[end].index] & SC_TRAIT_JAVA);
        bool is_hidden = follows_java || precedes_java;
        for (; (!is_hidden || (in_run & (SC_TRAIT_TRAMPOLINE | always_shown))) && at < end; at++)
            if (!is_hidden || at < work_end || (traits[frames[at].index] & always_shown) ||
                (at + 1 < end && (traits[frames[at + 1].index] & SC_TRAIT_TRAMPOLINE)))
                frames[kept++] = frames[at];
        if (end < depth)
            frames[kept++] = frames[end];
        follows_java = precedes_java;
        at = end + 1;
    }
    return kept;
}

static size_t hide_runtimes(const sc_chain_rules *rules, const sc_traits *traits, sc_traits present,
                            sc_frame_id *frames, size_t depth, uint32_t *flags)
{
    sc_frame_id sampled = frames[0];
    size_t kept = depth;
    if (!rules->show_art_frames && (present & SC_TRAIT_JAVA))
        kept = hide_art_frames(traits, frames, kept);
    if ((present & SC_TRAIT_GLUE) && (present & SC_TRAIT_SCRIPT))
        kept = sc_glue_hide(traits, frames, kept);
    if (rules->hide_glue && kept < depth)
        *flags |=
            SC_SAMPLE_GLUE_HIDDEN | (frames[0].index != sampled.index ? SC_SAMPLE_IN_GLUE : 0);
    return kept;
}

static size_t remove_frames(const sc_frames *table, const sc_traits *traits, sc_frame_id *frames,
                            size_t depth)
{
    size_t kept = 0;
    for (size_t at = 0; at < depth; at++) {
        sc_traits own = traits[frames[at].index];
        bool is_repeat = (own & SC_TRAIT_MERGED) && at + 1 < depth &&
                         sc_frame_repeats_caller(sc_frame_at(table, frames[at]),
                                                 sc_frame_at(table, frames[at + 1]));
        if (!is_repeat && !(own & SC_TRAIT_SYNTHESIZED))
            frames[kept++] = frames[at];
    }
    return kept;
}

static size_t cut(const sc_rules *rules, const sc_traits *traits, const sc_frame_id *frames,
                  size_t depth, uint32_t *flags)
{
    for (size_t at = 1; at < depth; at++) {
        sc_traits own = traits[frames[at].index];
        if (own & SC_TRAIT_UNMAPPED) {
            *flags |= SC_SAMPLE_UNMAPPED_CALLER;
            if (rules->chains.cut_unmapped)
                return at;
        }
        if ((own & SC_TRAIT_ENTRY) && rules->chains.cut_at_entry) {
            *flags |= SC_SAMPLE_REACHED_ENTRY;
            return at + 1;
        }
    }
    return depth;
}

static sc_traits union_of(const sc_traits *traits, const sc_frame_id *frames, size_t depth)
{
    sc_traits all = 0;
    for (size_t at = 0; at < depth; at++)
        all |= traits[frames[at].index];
    return all;
}

// Commands differ in what they hide and cut. So that a pattern keeps the same samples in all of
// them, filters see the whole chain, and the cut comes last.
size_t sc_chain_rules_apply(sc_frame_maker *maker, sc_frame_id *frames, size_t depth,
                            uint32_t *flags)
{
    const sc_session *session = maker->session;
    const sc_rules *rules = &session->rules;
    const sc_reshaper *reshaper = &session->reshaper;
    const sc_traits *traits = maker->traits.items;
    if (session->filter_count)
        depth = sc_reshaper_apply(reshaper, 0, session->filter_count, &maker->marks, frames, depth);
    sc_traits present = union_of(traits, frames, depth);
    if (present & (SC_TRAIT_JAVA | SC_TRAIT_GLUE))
        depth = hide_runtimes(&rules->chains, traits, present, frames, depth, flags);
    if (present & (SC_TRAIT_MERGED | SC_TRAIT_SYNTHESIZED))
        depth = remove_frames(session->frames, traits, frames, depth);
    if (session->filter_count < reshaper->rewrites.count)
        depth = sc_reshaper_apply(reshaper, session->filter_count, reshaper->rewrites.count,
                                  &maker->marks, frames, depth);
    if ((present & SC_TRAIT_UNMAPPED) || rules->chains.cut_at_entry)
        depth = cut(rules, traits, frames, depth, flags);
    return depth;
}

bool sc_chain_rules_apply_to_branch(sc_frame_maker *maker, sc_frame_id ends[2])
{
    const sc_reshaper *reshaper = &maker->session->reshaper;
    size_t depth = sc_reshaper_apply(reshaper, 0, reshaper->rewrites.count, &maker->marks, ends, 2);
    if (depth == 1)
        ends[1] = ends[0];
    return depth > 0;
}
