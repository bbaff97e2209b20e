#include "samples/inputs.h"

#include "base/workers.h"
#include "recording/input_list.h"

typedef struct {
    const char *path;
    sc_stream_totals totals;
    sc_error *error;
    bool is_at_fault; // The error is the input's own.
} input_slot;

typedef struct {
    sc_session *session;
    const sc_text_list *paths;
    const sc_input_consumer *consumer;
    unsigned jobs_per_input;
    input_slot *slots;
    size_t started;
    size_t kept;
    const char *subject; // Of messages about all that were kept.
    sc_stream_totals sum;
} reading;

static sc_input_turn turn_of(const reading *inputs, unsigned slot)
{
    return (sc_input_turn){inputs->jobs_per_input, slot, inputs->paths->count == 1};
}

static sc_error *take_path(void *context, unsigned slot, bool *done)
{
    reading *inputs = context;
    *done = inputs->started == inputs->paths->count;
    if (!*done)
        inputs->slots[slot] = (input_slot){inputs->paths->items[inputs->started++]};
    return NULL;
}

static void read_input(void *context, unsigned slot, unsigned thread SC_UNUSED)
{
    const reading *inputs = context;
    input_slot *input = &inputs->slots[slot];
    sc_stream *stream;
    input->error = sc_stream_open(inputs->session, input->path, &stream);
    input->is_at_fault = true;
    if (input->error)
        return;
    if (inputs->paths->count > 1)
        sc_stream_note_company(stream);
    input->error = inputs->consumer->read(inputs->consumer->context, stream, turn_of(inputs, slot));
    input->is_at_fault = !input->error || sc_stream_is_at_fault(stream);
    input->totals = *sc_stream_totals_of(stream);
    sc_stream_close(stream);
}

static sc_error *keep_or_skip(void *context, unsigned slot)
{
    reading *inputs = context;
    input_slot *input = &inputs->slots[slot];
    SC_TRY(sc_session_check(inputs->session));
    sc_error *error = input->error;
    input->error = NULL;
    if (!error && inputs->consumer->keep)
        error = inputs->consumer->keep(inputs->consumer->context, turn_of(inputs, slot));
    if (error && (inputs->paths->count == 1 || !input->is_at_fault))
        return error;
    if (error) {
        sc_log_message(inputs->session->log, SC_LOG_DAMAGE, "skipped %s", error->message);
        sc_error_destroy(error);
    } else {
        inputs->subject = inputs->kept++ ? "the recordings" : input->path;
        sc_stream_totals_add(&inputs->sum, &input->totals);
    }
    return NULL;
}

static sc_error *read_each(sc_session *session, const sc_text_list *paths,
                           const sc_input_consumer *consumer)
{
    // With enough inputs to go round, a thread for each needs no hand-overs within one.
    bool is_many = consumer->keep && paths->count >= 2 * (size_t)session->jobs;
    unsigned jobs = is_many ? session->jobs : 1;
    unsigned slot_count = sc_pipeline_slots(jobs);
    reading inputs = {session, paths, consumer, is_many ? 1 : session->jobs};
    inputs.slots = sc_alloc_zeroed(slot_count, sizeof *inputs.slots);
    sc_error *error =
        sc_pipeline_run(&(sc_pipeline){take_path, read_input, keep_or_skip, &inputs}, jobs);
    for (unsigned i = 0; i < slot_count; i++)
        sc_error_destroy(inputs.slots[i].error);
    free(inputs.slots);
    if (error)
        return error;
    if (!inputs.kept)
        return sc_error_create(SC_ERROR_CORRUPT,
                               "none of the %zu inputs could be read; see why above", paths->count);
    sc_stream_totals_advise(session, inputs.subject, &inputs.sum);
    return NULL;
}

sc_error *sc_inputs_read(sc_session *session, const sc_text_list *paths,
                         const sc_input_consumer *consumer)
{
    sc_inputs inputs = {0};
    sc_error *error = sc_inputs_expand(paths, session->log, &inputs);
    if (!error)
        error = read_each(session, &inputs.paths, consumer);
    sc_inputs_deinit(&inputs);
    return error;
}
