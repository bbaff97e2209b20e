#include "analysis/load.h"

#include "analysis/profile_builder.h"
#include "base/workers.h"
#include "samples/inputs.h"

// Several inputs: each is read into a profile of its own, and those are summed in order.
typedef struct {
    const char *path;
    sc_profile_builder builder;
    sc_error *error;
} fleet_slot;

typedef struct {
    sc_session *session;
    const sc_text_list *paths;
    sc_profile_builder *sum;
    unsigned jobs_per_input;
    size_t started;
    fleet_slot *slots;
} fleet;

static sc_error *take_path(void *context, unsigned slot, bool *done)
{
    fleet *inputs = context;
    *done = inputs->started == inputs->paths->count;
    if (!*done)
        inputs->slots[slot].path = inputs->paths->items[inputs->started++];
    return NULL;
}

static void read_input(void *context, unsigned slot, unsigned thread SC_UNUSED)
{
    fleet *inputs = context;
    fleet_slot *input = &inputs->slots[slot];
    sc_profile_builder_init(&input->builder, inputs->session, inputs->sum->request);
    input->error = sc_profile_builder_read(&input->builder, inputs->session, input->path,
                                           inputs->jobs_per_input);
}

static void clear_slot(fleet_slot *input)
{
    sc_profile_builder_deinit(&input->builder);
    sc_error_destroy(input->error);
    input->error = NULL;
}

static sc_error *sum_input(void *context, unsigned slot)
{
    fleet *inputs = context;
    fleet_slot *input = &inputs->slots[slot];
    SC_TRY(sc_session_check(inputs->session));
    if (!input->error)
        input->error = sc_profile_builder_merge(inputs->sum, input->builder.profile);
    if (input->error)
        sc_inputs_report_skipped(inputs->session->log, input->error);
    clear_slot(input);
    return NULL;
}

static sc_error *read_fleet(sc_session *session, const sc_text_list *paths, sc_profile_builder *sum)
{
    // With enough inputs to go round, a thread for each needs no hand-overs within one.
    bool is_many = paths->count >= 2 * (size_t)session->jobs;
    unsigned jobs = is_many ? session->jobs : 1;
    unsigned slot_count = sc_pipeline_slots(jobs);
    fleet inputs = {session, paths, sum, is_many ? 1 : session->jobs};
    inputs.slots = sc_alloc_zeroed(slot_count, sizeof *inputs.slots);
    sc_error *error =
        sc_pipeline_run(&(sc_pipeline){take_path, read_input, sum_input, &inputs}, jobs);
    for (unsigned i = 0; i < slot_count; i++)
        clear_slot(&inputs.slots[i]);
    free(inputs.slots);
    return error || sum->profile->inputs.count ? error : sc_inputs_none_readable(paths->count);
}

static void advise(const sc_profile *profile)
{
    sc_stream_totals sum = {0};
    for (size_t i = 0; i < profile->inputs.count; i++)
        sc_stream_totals_add(&sum, &profile->inputs.items[i].totals);
    sc_stream_totals_advise(profile->session, sc_profile_subject(profile), &sum);
}

sc_error *sc_profile_load(sc_session *session, const sc_text_list *paths,
                          sc_profile_request request, sc_profile **out)
{
    sc_inputs inputs = {0};
    sc_profile_builder builder;
    sc_profile_builder_init(&builder, session, request);
    sc_error *error = sc_inputs_expand(paths, &inputs);
    if (!error && inputs.paths.count == 1)
        error = sc_profile_builder_read(&builder, session, inputs.paths.items[0], session->jobs);
    else if (!error)
        error = read_fleet(session, &inputs.paths, &builder);
    if (!error) {
        advise(builder.profile);
        *out = builder.profile;
        builder.profile = NULL;
    }
    sc_profile_builder_deinit(&builder);
    sc_inputs_deinit(&inputs);
    return error;
}
