#include "samples/stream.h"

#include "base/file.h"
#include "base/once.h"
#include "base/undo.h"
#include "base/workers.h"
#include "recording/attrs.h"
#include "recording/input_list.h"
#include "recording/sample_fields.h"
#include "samples/frames/stack_builder.h"
#include "samples/replay/named_replay.h"
#include "samples/replay/no_match.h"
#include "samples/replay/replay.h"
#include "symbols/preloads.h"

struct sc_stream {
    sc_session *session;
    char *path;
    sc_source source;
    const sc_input_format *format;
    sc_replay replay; // One of these two is in use.
    sc_named_replay named;
    sc_selection selection;
    bool has_ended;
    bool has_concluded;
    bool has_consumer_failed;
    bool is_at_fault;
    SC_ARRAY(sc_batch) batches;                  // By slot.
    SC_ARRAY(sc_stack_builder *) stack_builders; // By thread.
    sc_address_book *book;                       // NULL for a lone worker.
    sc_preloads *preloads;
    bool has_company;
    SC_ARRAY(sc_event_sum) weights;
    uint64_t delivered_samples;
    const sc_sample_consumer *consumer;
    size_t next_sample; // Of the first batch, for sc_stream_next.
};

// A time window in per cent needs the end before the start can be judged.
static sc_error *find_last_time(sc_stream *stream)
{
    SC_TRY(sc_source_spool(&stream->source));
    sc_recording *recording;
    SC_TRY(sc_recording_open(&stream->source, stream->path, NULL, &recording));
    const sc_catalog *catalog = sc_recording_catalog(recording);
    sc_record record;
    sc_error *error;
    while (!(error = sc_recording_next(recording, &record)) && record.type) {
        if (record.type != SC_RECORD_SAMPLE)
            continue;
        const sc_attr *attr = &catalog->info.attrs.items[sc_attrs_owner(catalog, &record)];
        uint64_t *last_ns = &stream->selection.known_last_ns;
        uint64_t time_ns = sc_sample_time(attr, record.body);
        *last_ns = SC_MAX(*last_ns, time_ns < SC_FIRST_FALSE_TIME ? time_ns : 0);
    }
    sc_recording_close(recording);
    return error;
}

static sc_error *check_branches(const sc_stream *stream)
{
    const sc_recording_info *info = stream->selection.info;
    for (size_t i = 0; stream->session->rules.samples.branches && i < info->attrs.count; i++) {
        const sc_attr *attr = &info->attrs.items[i];
        if (!(attr->sample_type & SC_FIELD_BRANCH_STACK) && !attr->is_dummy &&
            !attr->is_added_counter)
            return sc_error_create(SC_ERROR_UNSUPPORTED,
                                   "%s was recorded without branch stacks; leave out -b, or record "
                                   "with -b",
                                   attr->name);
    }
    return NULL;
}

static bool needs_last_time(const sc_stream *stream)
{
    return sc_time_window_needs_end(sc_filter_window(stream->session->filter));
}

static void use_kallsyms_beside(const sc_stream *stream)
{
    char *path = sc_input_kallsyms_file(stream->path);
    if (!path)
        return;
    sc_buffer text = {0};
    sc_error *error = sc_file_read_regular(path, &text);
    if (error)
        sc_log_message(stream->session->log, SC_LOG_WARNING, "%s", error->message);
    else
        sc_modules_set_recorded_kallsyms(stream->replay.modules, sc_buffer_span(&text));
    sc_error_destroy(error);
    sc_buffer_deinit(&text);
    free(path);
}

static sc_error *open_recording(sc_stream *stream)
{
    if (needs_last_time(stream))
        SC_TRY(find_last_time(stream));
    sc_recording *recording;
    SC_TRY(sc_recording_open(&stream->source, stream->path, stream->session->log, &recording));
    stream->selection.info = &sc_recording_catalog(recording)->info;
    SC_TRY(sc_replay_start(&stream->replay, stream->session, recording, &stream->selection));
    use_kallsyms_beside(stream);
    return NULL;
}

static sc_error *find_last_named_time(sc_stream *stream, sc_span bytes)
{
    sc_named_input *input;
    SC_TRY(sc_named_input_open(stream->format, stream->path, bytes, NULL, &input));
    const sc_named_sample *sample;
    sc_error *error;
    while (!(error = sc_named_input_next(input, &sample)) && sample)
        if (sample->kind == SC_NAMED_SAMPLE)
            stream->selection.known_last_ns =
                SC_MAX(stream->selection.known_last_ns, sample->time_ns);
    sc_named_input_close(input);
    return error;
}

static sc_error *with_path(const sc_stream *stream, sc_error *error)
{
    return sc_error_wrap(error, "%s", strcmp(stream->path, "-") ? stream->path : "standard input");
}

static sc_error *open_named(sc_stream *stream)
{
    sc_span bytes;
    SC_TRY(with_path(stream, sc_source_view(&stream->source, 0, UINT64_MAX, &bytes)));
    if (needs_last_time(stream))
        SC_TRY(find_last_named_time(stream, bytes));
    stream->named.selection = &stream->selection;
    SC_TRY(sc_named_input_open(stream->format, stream->path, bytes, stream->session->log,
                               &stream->named.input));
    stream->selection.info = sc_named_input_info(stream->named.input);
    return NULL;
}

static sc_error *open_source(sc_stream *stream)
{
    SC_TRY(sc_source_open(&stream->source, stream->path, !stream->session->options->no_mmap));
    return sc_input_format_of_source(&stream->source, &stream->format);
}

static sc_error *open_input(sc_stream *stream)
{
    SC_TRY(with_path(stream, open_source(stream)));
    SC_TRY(stream->format->named_reader ? open_named(stream)
                                        : with_path(stream, open_recording(stream)));
    sc_session_spell_info(stream->session, stream->named.input ? &stream->named.input->info
                                                               : &stream->replay.catalog->info);
    SC_EXTEND(&stream->weights, stream->selection.info->attrs.count);
    SC_TRY(with_path(stream, check_branches(stream)));
    return with_path(stream, sc_selection_init(&stream->selection));
}

void sc_stream_close_files(sc_stream *stream)
{
    if (stream)
        sc_source_close_attached(&stream->source);
}

static void undo_opening(void *stream)
{
    sc_stream_close_files(stream);
}

sc_error *sc_stream_open(sc_session *session, const char *path, sc_stream **out)
{
    char *main_file;
    SC_TRY(sc_input_main_file(path, &main_file));
    sc_stream *stream = SC_NEW(sc_stream);
    stream->session = session;
    stream->path = main_file;
    stream->preloads = sc_preloads_create();
    stream->source.fd = -1;
    stream->selection = (sc_selection){.session = session, .store = &stream->replay.tasks.store};
    sc_undo undo;
    sc_undo_begin(&undo, undo_opening, stream);
    sc_error *error = open_input(stream);
    sc_undo_end(&undo);
    if (error)
        sc_stream_close(stream);
    else
        *out = stream;
    return error;
}

void sc_stream_close(sc_stream *stream)
{
    if (!stream)
        return;
    for (size_t i = 0; i < stream->batches.count; i++)
        sc_batch_deinit(&stream->batches.items[i]);
    for (size_t i = 0; i < stream->stack_builders.count; i++)
        sc_stack_builder_destroy(stream->stack_builders.items[i]);
    SC_ARRAY_DEINIT(&stream->batches);
    SC_ARRAY_DEINIT(&stream->stack_builders);
    sc_address_book_destroy(stream->book);
    sc_preloads_destroy(stream->preloads);
    SC_ARRAY_DEINIT(&stream->weights);
    sc_selection_deinit(&stream->selection);
    sc_replay_deinit(&stream->replay);
    sc_named_replay_deinit(&stream->named);
    sc_source_close(&stream->source);
    free(stream->path);
    free(stream);
}

void sc_stream_note_company(sc_stream *stream)
{
    stream->has_company = true;
}

const sc_recording_info *sc_stream_info(const sc_stream *stream)
{
    return stream->selection.info;
}

const sc_stream_totals *sc_stream_totals_of(const sc_stream *stream)
{
    return &stream->selection.totals;
}

bool sc_stream_is_at_fault(const sc_stream *stream)
{
    return stream->is_at_fault;
}

bool sc_stream_shows_event(const sc_stream *stream, uint32_t event)
{
    const sc_attr *attr = &stream->selection.info->attrs.items[event];
    return stream->selection.shows_event[event] && !attr->is_dummy && !attr->is_added_counter;
}

bool sc_stream_weighs_time(const sc_stream *stream, uint32_t event)
{
    return stream->selection.plan.events[event].is_time;
}

const sc_wait_plan *sc_stream_wait_plan(const sc_stream *stream)
{
    return &stream->selection.plan;
}

sc_error *sc_stream_check_field(const sc_stream *stream, uint64_t field)
{
    const sc_recording_info *info = stream->selection.info;
    for (uint32_t i = 0; i < info->attrs.count; i++)
        if (sc_stream_shows_event(stream, i) && !(info->attrs.items[i].sample_type & field))
            return with_path(stream,
                             sc_error_create(SC_ERROR_UNSUPPORTED, "the samples of %s have no %s",
                                             info->attrs.items[i].name,
                                             field == SC_FIELD_CPU
                                                 ? "CPU; record with `perf record --sample-cpu`"
                                                 : "data address; record with `perf record -d`"));
    return NULL;
}

sc_span sc_stream_feature(const sc_stream *stream, unsigned number)
{
    const sc_catalog *catalog = stream->replay.catalog;
    return catalog && number < SC_FEATURE_COUNT ? catalog->features[number] : (sc_span){0};
}

const sc_thread *sc_stream_find_thread(sc_stream *stream, uint32_t tid)
{
    const sc_task *task = sc_tasks_find(&stream->replay.tasks, tid);
    return task ? sc_thread_intern(stream->session, (sc_thread){task->pid, tid, task->name}) : NULL;
}

struct sc_modules *sc_stream_modules(sc_stream *stream)
{
    return stream->replay.modules;
}

static sc_error *produce(void *context, unsigned slot, bool *done)
{
    sc_stream *stream = context;
    sc_batch *batch = &stream->batches.items[slot];
    sc_batch_start(batch, stream->selection.store, &stream->session->rules);
    *done = stream->has_ended;
    if (*done)
        return NULL;

    stream->selection.batch = batch;
    if (stream->named.input)
        return sc_named_replay_advance(&stream->named, &stream->has_ended);
    batch->paging = sc_recording_take_paging(stream->replay.recording);
    uint64_t read_bytes;
    uint64_t total_bytes;
    sc_recording_progress(stream->replay.recording, &read_bytes, &total_bytes);
    sc_log_progress(stream->session->log, stream->path, read_bytes, total_bytes);
    SC_TRY(with_path(stream, sc_replay_advance(&stream->replay, &stream->has_ended)));
    if (stream->stack_builders.count > 1 && stream->replay.has_sampled && !stream->has_company &&
        !stream->session->rules.lists_binaries)
        sc_preloads_list(stream->preloads, stream->replay.modules);
    return NULL;
}

static sc_sample_batch view_of(const sc_stream *stream, unsigned slot)
{
    const sc_batch *batch = &stream->batches.items[slot];
    return (sc_sample_batch){batch->samples.items, batch->samples.count, batch->sums.items,
                             batch->sums.count, slot};
}

static void process(void *context, unsigned slot, unsigned thread)
{
    sc_stream *stream = context;
    if (stream->replay.recording)
        sc_recording_help(stream->replay.recording);
    sc_paging_run(&stream->batches.items[slot].paging);
    sc_stack_builder **builder = &stream->stack_builders.items[thread];
    if (!*builder)
        *builder = sc_stack_builder_create(stream->session, stream->selection.info,
                                           stream->replay.modules, stream->book);
    sc_pastime outer = sc_pastime_swap((sc_pastime){sc_preloads_run, stream->preloads});
    sc_stack_builder_run(*builder, &stream->batches.items[slot]);
    sc_pastime_swap(outer);
    sc_sample_batch view = view_of(stream, slot);
    if (stream->consumer && stream->consumer->prepare)
        stream->consumer->prepare(stream->consumer->context, &view, thread);
}

static sc_error *add_weights(sc_stream *stream, const sc_batch *batch)
{
    bool overflows = batch->has_overflowed;
    stream->delivered_samples += batch->waker_count;
    for (size_t i = 0; i < batch->sums.count; i++) {
        sc_event_sum addition = batch->sums.items[i];
        sc_event_sum *sum = &stream->weights.items[i];
        sum->weight += addition.weight;
        overflows |= sum->weight < addition.weight;
        sum->unnamed_weight += addition.unnamed_weight;
        stream->delivered_samples += addition.samples;
    }
    return overflows ? with_path(stream, sc_weight_overflow()) : NULL;
}

static sc_error *commit(void *context, unsigned slot)
{
    sc_stream *stream = context;
    SC_TRY(sc_session_check(stream->session));
    SC_TRY(add_weights(stream, &stream->batches.items[slot]));
    sc_sample_batch view = view_of(stream, slot);
    sc_error *error =
        stream->consumer ? stream->consumer->commit(stream->consumer->context, &view) : NULL;
    stream->has_consumer_failed = error != NULL;
    return error;
}

static void finish(void *context, unsigned slot)
{
    const sc_stream *stream = context;
    sc_sample_batch view = view_of(stream, slot);
    stream->consumer->finish(stream->consumer->context, &view);
}

static sc_error *conclude(sc_stream *stream)
{
    if (stream->has_concluded)
        return NULL;
    stream->has_concluded = true;
    sc_stream_totals *totals = &stream->selection.totals;
    totals->delivered_samples = stream->delivered_samples;
    for (size_t i = 0; i < stream->weights.count; i++) {
        sc_event_sum sum = stream->weights.items[i];
        if (sum.weight)
            totals->unnamed_share =
                SC_MAX(totals->unnamed_share, (double)sum.unnamed_weight / (double)sum.weight);
    }
    if (stream->replay.recording)
        SC_TRY(
            with_path(stream, sc_recording_conclude(stream->replay.recording,
                                                    totals->recorded_samples, &totals->damaged)));
    if (stream->source.was_cut && !totals->damaged) {
        totals->damaged = true;
        sc_log_message(
            stream->session->log, SC_LOG_DAMAGE,
            "%s: the compressed file is cut short, so the end may be missing; copy it again",
            stream->path);
    }
    sc_no_match_explain(&stream->selection);
    return NULL;
}

sc_error *sc_stream_run(sc_stream *stream, unsigned jobs, const sc_sample_consumer *consumer)
{
    stream->consumer = consumer;
    if (stream->replay.recording)
        sc_recording_scan_ahead(stream->replay.recording, jobs);
    SC_EXTEND(&stream->batches, sc_pipeline_slots(jobs));
    SC_EXTEND(&stream->stack_builders, jobs);
    if (jobs > 1 && !stream->book)
        stream->book = sc_address_book_create();
    sc_pipeline steps = {produce, process, commit, stream,
                         consumer && consumer->finish ? finish : NULL};
    sc_error *error = sc_pipeline_run(&steps, jobs);
    if (!error)
        error = conclude(stream);
    stream->is_at_fault = error && !stream->has_consumer_failed;
    return error;
}

sc_error *sc_stream_next(sc_stream *stream, const sc_sample **out)
{
    SC_EXTEND(&stream->batches, 1);
    SC_EXTEND(&stream->stack_builders, 1);
    const sc_batch *batch = &stream->batches.items[0];
    while (stream->next_sample == batch->samples.count) {
        bool done = false;
        stream->next_sample = 0;
        SC_TRY(produce(stream, 0, &done));
        if (done) {
            *out = NULL;
            return conclude(stream);
        }
        process(stream, 0, 0);
        SC_TRY(commit(stream, 0));
    }
    *out = &batch->samples.items[stream->next_sample++];
    return NULL;
}
