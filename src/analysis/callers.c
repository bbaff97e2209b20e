#include "analysis/callers.h"

#include "analysis/model/slice.h"
#include "samples/frames/patterns.h"

typedef struct {
    const sc_text_list *texts;
    const sc_name *unnamed;
} question;

// A library's unnamed code is one neighbour, but for an address that was asked about.
static void join_unnamed(void *context, const sc_frame *frame, sc_function *function)
{
    const question *asked = context;
    bool stays_apart = function->is_named;
    for (size_t i = 0; !stays_apart && i < asked->texts->count; i++)
        stays_apart = sc_span_is(sc_name_span(frame->name), asked->texts->items[i]);
    function->name = stays_apart ? function->name : asked->unnamed;
}

sc_error *sc_callers_init(sc_callers *callers, const sc_profile *profile, uint32_t event,
                          const sc_text_list *texts)
{
    const sc_session *session = profile->session;
    question asked = {texts, sc_name_of_text(session->names, SC_UNNAMED_FUNCTION)};
    sc_functions_init(&callers->functions, session, &(sc_renaming){join_unnamed, &asked});
    sc_patterns patterns = {0};
    sc_patterns_add_all(&patterns, texts);
    bool *is_wanted = sc_alloc_zeroed(callers->functions.list.count, sizeof *is_wanted);
    for (sc_frame_id id = {0}; id.index < sc_frames_count(session->frames); id.index++)
        is_wanted[sc_function_number(&callers->functions, id)] |=
            sc_patterns_match_frame(&patterns, sc_frame_at(session->frames, id));

    sc_slice slice = sc_slice_of(profile, (sc_slice_request){event});
    callers->event = &profile->events.items[event];
    callers->all = slice.all;
    callers->matches = sc_neighborhoods_of(&callers->functions, &slice.stacks, is_wanted);
    sc_slice_deinit(&slice);
    free(is_wanted);

    sc_error *error = sc_patterns_check(&patterns);
    if (callers->matches.count)
        sc_patterns_warn(&patterns, session->log, "--callers", "function");
    else if (!error && !(error = sc_patterns_blame(&patterns, "--callers")))
        error = sc_error_create(SC_ERROR_UNSUPPORTED,
                                "%s: no sampled stack has a function that matches; 'scorch report "
                                "--children' lists their names",
                                sc_profile_subject(profile));
    sc_patterns_deinit(&patterns);
    return error;
}

void sc_callers_deinit(sc_callers *callers)
{
    sc_neighborhoods_deinit(&callers->matches);
    sc_functions_deinit(&callers->functions);
}
