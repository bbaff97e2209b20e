#include "analysis/load.h"

#include "analysis/profile_builder.h"
#include "analysis/profile_summing.h"
#include "analysis/unfold.h"
#include "base/workers.h"
#include "samples/inputs.h"

// Each of several inputs is read into a profile of its own, and those are summed in order.
typedef struct {
    sc_session *session;
    sc_profile_builder sum;
    sc_profile_builder *parts; // By slot.
} loading;

static sc_error *read_input(void *context, sc_stream *stream, sc_input_turn turn)
{
    loading *work = context;
    if (turn.is_only)
        return sc_profile_builder_read(&work->sum, stream, turn.jobs);
    sc_profile_builder *part = &work->parts[turn.slot];
    sc_profile_builder_deinit(part); // That of a skipped input is still there.
    sc_profile_builder_init(part, work->session, work->sum.request);
    return sc_profile_builder_read(part, stream, turn.jobs);
}

static sc_error *sum_input(void *context, sc_input_turn turn)
{
    loading *work = context;
    sc_profile_builder *part = &work->parts[turn.slot];
    sc_error *error = turn.is_only ? NULL : sc_profile_builder_merge(&work->sum, part->profile);
    sc_profile_builder_deinit(part);
    return error;
}

sc_error *sc_profile_load(sc_session *session, const sc_text_list *paths,
                          sc_profile_request request, sc_profile **out)
{
    unsigned slots = sc_pipeline_slots(session->jobs);
    loading work = {session, .parts = sc_alloc_zeroed(slots, sizeof *work.parts)};
    sc_profile_builder_init(&work.sum, session, request);
    sc_error *error =
        sc_inputs_read(session, paths, &(sc_input_consumer){read_input, sum_input, &work});
    if (!error) {
        sc_profile_unfold(work.sum.profile);
        *out = work.sum.profile;
        work.sum.profile = NULL;
    }
    for (unsigned i = 0; i < slots; i++)
        sc_profile_builder_deinit(&work.parts[i]);
    free(work.parts);
    sc_profile_builder_deinit(&work.sum);
    return error;
}
