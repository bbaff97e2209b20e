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

// Where a frame stands among the script's frames, and those of the interpreter in their place.
typedef struct {
    bool is_sampled; // Or was interrupted by the kernel's frames that were.
    bool calls_script;
    bool is_below_script;
} place;

static bool is_hidden(sc_traits own, place where)
{
    if (!(own & SC_TRAIT_GLUE) || (own & SC_TRAIT_PINNED))
        return false;
    if (where.calls_script)
        return true;
    // Its cost would go to a function that only called the one that ran.
    if ((own & SC_TRAIT_STANDS_IN) && where.is_sampled)
        return false;
    return (own & SC_TRAIT_DISPATCH) && where.is_below_script;
}

size_t sc_glue_hide(const sc_traits *traits, sc_frame_id *frames, size_t depth)
{
    size_t scripts_end = depth;
    while (scripts_end && !(traits[frames[scripts_end - 1].index] & SC_TRAIT_SCRIPT))
        scripts_end--;
    size_t kept = 0;
    place where = {.is_sampled = true};
    for (size_t at = 0; at < depth; at++) {
        sc_traits own = traits[frames[at].index];
        where.is_below_script = at + 1 < scripts_end;
        if (!is_hidden(own, where))
            frames[kept++] = frames[at];
        where.calls_script |= own & SC_TRAIT_SCRIPT;
        where.is_sampled = where.is_sampled && (own & SC_TRAIT_KERNEL);
    }
    return kept;
}
