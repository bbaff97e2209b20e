#include "analysis/reshape.h"

#include "analysis/profile_builder.h"

typedef struct {
    sc_reshaper reshaper;
    sc_marks marks;
    bool *is_matched; // By frame.
    SC_ARRAY(sc_frame_id) frames;
} reshaping;

static void rewrite(void *context, sc_stack *stack)
{
    reshaping *work = context;
    const sc_reshaper *reshaper = &work->reshaper;
    work->frames.count = 0;
    for (uint32_t level = 0; level < stack->depth; level++) {
        sc_frame_id id = stack->frames[level];
        SC_PUSH(&work->frames, id);
        if (!work->is_matched[id.index] && reshaper->rewrites.count)
            sc_reshaper_match(reshaper, sc_frame_at(reshaper->frames, id),
                              sc_reshaper_marks_of(reshaper, &work->marks, id));
        work->is_matched[id.index] = true;
    }
    stack->frames = work->frames.items;
    stack->depth = (uint32_t)sc_reshaper_apply(reshaper, 0, reshaper->rewrites.count, &work->marks,
                                               work->frames.items, stack->depth);
}

sc_error *sc_profile_reshape(const sc_profile *profile, const sc_step_list *steps, sc_profile **out)
{
    const sc_session *session = profile->session;
    reshaping work = {.reshaper = {session->frames}};
    for (size_t i = 0; i < steps->count; i++)
        sc_reshaper_add(&work.reshaper, steps->items[i], session->names, session->finder);
    work.is_matched = sc_alloc_zeroed(sc_frames_count(session->frames), sizeof *work.is_matched);
    sc_profile *reshaped = sc_profile_rewritten(profile, rewrite, &work);
    sc_error *error = sc_reshaper_check(&work.reshaper);
    if (error)
        sc_profile_destroy(reshaped);
    else
        *out = reshaped;
    SC_ARRAY_DEINIT(&work.frames);
    SC_ARRAY_DEINIT(&work.marks);
    free(work.is_matched);
    sc_reshaper_deinit(&work.reshaper);
    return error;
}
