#include "samples/frames/reshaper.h"

void sc_reshaper_add(sc_reshaper *reshaper, sc_stack_step step, sc_names *names, sc_finder *finder)
{
    if (!step.is_alternative || !reshaper->rewrites.count)
        SC_PUSH(&reshaper->rewrites, (sc_rewrite){step.kind});
    sc_patterns *patterns = &reshaper->rewrites.items[reshaper->rewrites.count - 1].patterns;
    if (step.pattern)
        (step.is_exact ? sc_patterns_add_exact : sc_patterns_add)(patterns, step.pattern);
    if (step.kind != SC_STEP_ONLY)
        return;
    const sc_name *name = sc_name_of_text(names, SC_OTHER_FUNCTION);
    const sc_binary *nowhere =
        sc_finder_named_binary(finder, sc_span_of("unknown"), SC_BINARY_UNKNOWN);
    reshaper->other = sc_frames_add(reshaper->frames, &(sc_frame){nowhere, name, name});
    reshaper->makes_other = true;
}

void sc_reshaper_deinit(sc_reshaper *reshaper)
{
    for (size_t i = 0; i < reshaper->rewrites.count; i++)
        sc_patterns_deinit(&reshaper->rewrites.items[i].patterns);
    SC_ARRAY_DEINIT(&reshaper->rewrites);
}

static bool matches(const sc_rewrite *rewrite, const sc_frame *frame)
{
    bool by_name = rewrite->kind != SC_STEP_COLLAPSE_LIBRARY &&
                   sc_patterns_match_frame(&rewrite->patterns, frame);
    bool by_library =
        (rewrite->kind == SC_STEP_COLLAPSE_LIBRARY || rewrite->kind == SC_STEP_ONLY) &&
        sc_patterns_match_library(&rewrite->patterns, frame);
    return by_name || by_library;
}

void sc_reshaper_match(const sc_reshaper *reshaper, const sc_frame *frame, bool *marks)
{
    for (size_t i = 0; i < reshaper->rewrites.count; i++)
        marks[i] |= matches(&reshaper->rewrites.items[i], frame);
}

bool *sc_reshaper_marks_of(const sc_reshaper *reshaper, sc_marks *marks, sc_frame_id id)
{
    SC_EXTEND(marks, ((size_t)id.index + 1) * reshaper->rewrites.count);
    return marks->items + id.index * reshaper->rewrites.count;
}

// One rewrite at work on one stack, whose sampled frame comes first.
typedef struct {
    const sc_reshaper *reshaper;
    sc_marks *marks;
    size_t rewrite;
    sc_frame_id *frames;
    size_t depth;
} pass;

static bool is_marked(const pass *work, size_t level)
{
    size_t stride = work->reshaper->rewrites.count;
    return work->marks->items[work->frames[level].index * stride + work->rewrite];
}

// How many frames the outermost match and its callees are: 0 without a match.
static size_t depth_of_match(const pass *work)
{
    size_t depth = work->depth;
    while (depth && !is_marked(work, depth - 1))
        depth--;
    return depth;
}

static size_t prune(const pass *work)
{
    size_t callees = SC_MAX(depth_of_match(work), 1) - 1;
    memmove(work->frames, work->frames + callees, (work->depth - callees) * sizeof *work->frames);
    return work->depth - callees;
}

static size_t keep_by_mark(const pass *work, bool mark)
{
    size_t kept = 0;
    for (size_t at = 0; at < work->depth; at++)
        if (is_marked(work, at) == mark)
            work->frames[kept++] = work->frames[at];
    return kept;
}

// Only the rewrites that are still to come can match it. A mark for the one that made it says that
// they have been tried.
static size_t become_other(const pass *work)
{
    const sc_reshaper *reshaper = work->reshaper;
    bool *marks = sc_reshaper_marks_of(reshaper, work->marks, reshaper->other);
    size_t first = 0;
    while (reshaper->rewrites.items[first].kind != SC_STEP_ONLY)
        first++;
    for (size_t i = first + 1; !marks[first] && i < reshaper->rewrites.count; i++)
        marks[i] =
            matches(&reshaper->rewrites.items[i], sc_frame_at(reshaper->frames, reshaper->other));
    marks[first] = true;
    work->frames[0] = reshaper->other;
    return 1;
}

static size_t keep_only(const pass *work)
{
    size_t kept = keep_by_mark(work, true);
    return kept ? kept : become_other(work);
}

static const sc_frame *frame_at(const pass *work, size_t level)
{
    return sc_frame_at(work->reshaper->frames, work->frames[level]);
}

// Nothing says that two frames without a symbol are in one function.
static bool is_same_function(const sc_frame *a, const sc_frame *b)
{
    return a->raw_name && b->raw_name && a->name == b->name && a->binary->shown == b->binary->shown;
}

// The innermost of a run stays: its address is where the cost is.
static size_t collapse_recursion(const pass *work)
{
    size_t kept = 1;
    for (size_t at = 1; at < work->depth; at++)
        if (!is_same_function(frame_at(work, kept - 1), frame_at(work, at)))
            work->frames[kept++] = work->frames[at];
    return kept;
}

static size_t collapse_library(const pass *work)
{
    size_t kept = 0;
    for (size_t at = 0; at < work->depth; at++)
        if (at + 1 == work->depth || !is_marked(work, at) ||
            frame_at(work, at)->binary->shown != frame_at(work, at + 1)->binary->shown)
            work->frames[kept++] = work->frames[at];
    return kept;
}

static size_t apply(const pass *work)
{
    switch (work->reshaper->rewrites.items[work->rewrite].kind) {
    case SC_STEP_FOCUS:
        return depth_of_match(work) ? work->depth : 0;
    case SC_STEP_IGNORE:
        return depth_of_match(work) ? 0 : work->depth;
    case SC_STEP_REMOVE:
        return keep_by_mark(work, false);
    case SC_STEP_ROOT:
        return depth_of_match(work);
    case SC_STEP_PRUNE:
        return prune(work);
    case SC_STEP_ONLY:
        return keep_only(work);
    case SC_STEP_COLLAPSE_RECURSION:
        return collapse_recursion(work);
    case SC_STEP_COLLAPSE_LIBRARY:
        return collapse_library(work);
    }
    return work->depth;
}

size_t sc_reshaper_apply(const sc_reshaper *reshaper, size_t first, size_t end, sc_marks *marks,
                         sc_frame_id *frames, size_t depth)
{
    for (size_t i = first; i < end && depth; i++)
        depth = apply(&(pass){reshaper, marks, i, frames, depth});
    return depth;
}

sc_error *sc_reshaper_check(const sc_reshaper *reshaper)
{
    for (size_t i = 0; i < reshaper->rewrites.count; i++)
        SC_TRY(sc_patterns_check(&reshaper->rewrites.items[i].patterns));
    return NULL;
}

void sc_reshaper_warn(const sc_reshaper *reshaper, const sc_log *log)
{
    for (size_t i = 0; i < reshaper->rewrites.count; i++) {
        const sc_rewrite *rewrite = &reshaper->rewrites.items[i];
        sc_patterns_warn(&rewrite->patterns, log, sc_step_option(rewrite->kind),
                         rewrite->kind == SC_STEP_COLLAPSE_LIBRARY ? "library"
                         : rewrite->kind == SC_STEP_ONLY           ? "function or library"
                                                                   : "function");
    }
}
