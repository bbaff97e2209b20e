#include "samples/frames/glue.h"

#include "samples/frames/runtimes.h"

sc_traits sc_glue_traits_of(const sc_frame *frame)
{
    static const sc_traits of_role[SC_ROLE_COUNT] = {
        [SC_ROLE_RUNTIME] = SC_TRAIT_GLUE,
        [SC_ROLE_DISPATCH] = SC_TRAIT_GLUE | SC_TRAIT_DISPATCH,
        [SC_ROLE_STUB] = SC_TRAIT_GLUE | SC_TRAIT_DISPATCH | SC_TRAIT_STANDS_IN,
        [SC_ROLE_INTERPRETER] = SC_TRAIT_GLUE | SC_TRAIT_SCRIPT | SC_TRAIT_STANDS_IN,
    };
    sc_span name = sc_name_span(frame->name);
    sc_code_kind kind = sc_code_kind_of(frame);
    sc_origin origin = sc_origin_of(name, name, sc_name_span(frame->binary->shown), kind);
    return of_role[origin.role] | (sc_role_is_work(origin.role) ? SC_TRAIT_WORK : 0) |
           (origin.is_script && frame->raw_name ? SC_TRAIT_SCRIPT : 0) |
           (kind == SC_CODE_KERNEL ? SC_TRAIT_KERNEL : 0);
}

static bool may_hide(sc_traits own)
{
    return (own & (SC_TRAIT_GLUE | SC_TRAIT_PINNED)) == SC_TRAIT_GLUE;
}

// Of a frame that calls none of the script's frames, nor the interpreter in their place.
static bool only_dispatches(sc_traits own, bool is_sampled)
{
    // Its cost would go to a function that only called the one that ran.
    if ((own & SC_TRAIT_STANDS_IN) && is_sampled)
        return false;
    return may_hide(own) && (own & SC_TRAIT_DISPATCH);
}

size_t sc_glue_hide(const sc_traits *traits, sc_frame_id *frames, size_t depth)
{
    size_t scripts_end = depth;
    while (scripts_end && !(traits[frames[scripts_end - 1].index] & SC_TRAIT_SCRIPT))
        scripts_end--;
    if (!scripts_end)
        return depth;
    size_t kept = 0;
    size_t at = 0;
    bool is_sampled = true; // Or was interrupted by the kernel's frames that were.
    for (sc_traits own = 0; !(own & SC_TRAIT_SCRIPT); at++) {
        own = traits[frames[at].index];
        if (at + 1 == scripts_end || !only_dispatches(own, is_sampled))
            frames[kept++] = frames[at];
        is_sampled = is_sampled && (own & SC_TRAIT_KERNEL);
    }
    // All glue goes that calls a script. This is most of a stack, and a branch would be a guess.
    for (; at < depth; at++) {
        sc_frame_id frame = frames[at];
        frames[kept] = frame;
        kept += !may_hide(traits[frame.index]);
    }
    return kept;
}
