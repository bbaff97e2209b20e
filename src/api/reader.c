// The reader of include/scorch.h: a stream behind the guard.
#include "api/guard.h"
#include "api/setup.h"
#include "api/views.h"
#include "symbols/listing.h"

struct scorch_reader {
    sc_setup setup;
    sc_stream *stream;
    sc_views views;
    sc_frame_view_list symbols;
    scorch_error ending; // SCORCH_OK while there may be more samples.
};

typedef struct {
    const char *path;
    const scorch_options *options;
    scorch_reader *reader;
} open_call;

typedef struct {
    scorch_reader *reader;
    const scorch_sample *sample;
} next_call;

typedef struct {
    scorch_reader *reader;
    uint32_t tid;
    const sc_thread *thread;
} thread_call;

typedef struct {
    scorch_reader *reader;
    const char *binary;
    bool found;
} symbols_call;

const char *scorch_version(void)
{
    return SC_VERSION;
}

// Abandoned work may have left a lock held or a table half grown.
static bool is_abandoned(const scorch_reader *reader)
{
    return reader->ending.status == SCORCH_NO_MEMORY;
}

static scorch_status guard_reader(scorch_reader *reader, sc_error *(*work)(void *), void *call,
                                  scorch_error *error)
{
    scorch_error outcome;
    const scorch_error *result = is_abandoned(reader) ? &reader->ending : &outcome;
    if (!is_abandoned(reader) && sc_api_guard(work, call, &outcome) == SCORCH_NO_MEMORY)
        reader->ending = outcome;
    return sc_api_outcome(error, result->status, result->message);
}

static sc_error *open_reader(void *context)
{
    open_call *call = context;
    scorch_reader *reader = call->reader = SC_NEW(scorch_reader);
    SC_TRY(sc_setup_init(&reader->setup, call->options));
    const char *path = sc_arena_copy_span(&reader->setup.texts, sc_span_of(call->path)).data;
    SC_TRY(sc_stream_open(reader->setup.session, path, &reader->stream));
    sc_view_info(&reader->views, reader->stream);
    return sc_setup_check(&reader->setup);
}

scorch_status scorch_reader_open(const char *path, const scorch_options *options,
                                 scorch_reader **reader, scorch_error *error)
{
    open_call call = {.path = path, .options = options};
    scorch_status status = sc_api_guard(open_reader, &call, error);
    if (status != SCORCH_OK && call.reader) {
        call.reader->ending.status = status;
        scorch_reader_close(call.reader);
        call.reader = NULL;
    }
    *reader = call.reader;
    return status;
}

void scorch_reader_close(scorch_reader *reader)
{
    if (reader && !is_abandoned(reader)) {
        SC_ARRAY_DEINIT(&reader->symbols);
        sc_views_deinit(&reader->views);
        sc_stream_close(reader->stream);
        sc_setup_deinit(&reader->setup);
    } else if (reader) {
        sc_stream_close_files(reader->stream);
    }
    free(reader);
}

const scorch_info *scorch_reader_info(const scorch_reader *reader)
{
    return &reader->views.info;
}

static sc_error *read_sample(void *context)
{
    next_call *call = context;
    scorch_reader *reader = call->reader;
    const sc_sample *sample;
    SC_TRY(sc_stream_next(reader->stream, &sample));
    SC_TRY(sc_setup_check(&reader->setup));
    if (sample)
        call->sample = sc_view_sample(&reader->views, reader->setup.session->frames, sample);
    else
        sc_session_warn(reader->setup.session);
    return NULL;
}

scorch_status scorch_reader_next(scorch_reader *reader, const scorch_sample **sample,
                                 scorch_error *error)
{
    next_call call = {.reader = reader};
    scorch_error *ending = &reader->ending;
    if (ending->status == SCORCH_OK && sc_api_guard(read_sample, &call, ending) == SCORCH_OK &&
        !call.sample)
        ending->status = SCORCH_END;
    *sample = call.sample;
    return sc_api_outcome(error, ending->status, ending->message);
}

uint64_t scorch_reader_lost_records(const scorch_reader *reader)
{
    return sc_stream_totals_of(reader->stream)->lost_records;
}

const void *scorch_reader_feature(const scorch_reader *reader, unsigned number, size_t *size)
{
    sc_span bytes = sc_stream_feature(reader->stream, number);
    *size = bytes.size;
    return bytes.data;
}

static sc_error *find_thread(void *context)
{
    thread_call *call = context;
    call->thread = sc_stream_find_thread(call->reader->stream, call->tid);
    return NULL;
}

scorch_status scorch_reader_thread(scorch_reader *reader, uint32_t tid, scorch_thread *thread,
                                   scorch_error *error)
{
    // The replay runs ahead, so the sample's own thread may have been renamed or gone there.
    const scorch_sample *current = &reader->views.sample;
    if (reader->ending.status == SCORCH_OK && current->depth && current->thread.tid == tid) {
        *thread = current->thread;
        return sc_api_outcome(error, SCORCH_OK, "");
    }
    thread_call call = {.reader = reader, .tid = tid};
    scorch_status status = guard_reader(reader, find_thread, &call, error);
    if (call.thread)
        *thread = sc_view_thread(call.thread);
    else if (status == SCORCH_OK)
        return sc_api_outcome(error, SCORCH_NOT_FOUND, "no thread with this id is known so far");
    return status;
}

static sc_error *list_symbols(void *context)
{
    symbols_call *call = context;
    scorch_reader *reader = call->reader;
    sc_frames *frames = reader->setup.session->frames;
    sc_modules *modules = sc_stream_modules(reader->stream);
    sc_symbol_list symbols = {0};
    bool found = modules && sc_modules_list_symbols(modules, sc_span_of(call->binary), &symbols);
    reader->symbols.count = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        sc_frame_id id = sc_frames_add(frames, &symbols.items[i]);
        SC_PUSH(&reader->symbols, sc_view_frame(&reader->views, frames, id));
    }
    SC_ARRAY_DEINIT(&symbols);
    call->found = found;
    return NULL;
}

scorch_status scorch_reader_symbols(scorch_reader *reader, const char *binary,
                                    const scorch_frame *const **symbols, size_t *count,
                                    scorch_error *error)
{
    symbols_call call = {.reader = reader, .binary = binary};
    scorch_status status = guard_reader(reader, list_symbols, &call, error);
    *symbols = reader->symbols.items;
    *count = call.found ? reader->symbols.count : 0;
    if (status == SCORCH_OK && !call.found)
        return sc_api_outcome(error, SCORCH_NOT_FOUND, "no binary with this path is known so far");
    return status;
}

bool scorch_reader_time_to_cycles(const scorch_reader *reader, uint64_t time_ns, uint64_t *cycles)
{
    return sc_cycle_clock_cycles(&sc_stream_info(reader->stream)->cycle_clock, time_ns, cycles);
}

bool scorch_reader_cycles_to_time(const scorch_reader *reader, uint64_t cycles, uint64_t *time_ns)
{
    return sc_cycle_clock_time(&sc_stream_info(reader->stream)->cycle_clock, cycles, time_ns);
}
