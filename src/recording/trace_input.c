// Reads an Android Studio trace. Names follow the samples that use them, so opening takes one pass
// to check the records and collect the names, and the frames are decoded on demand.
#include "recording/trace_input.h"

#include <inttypes.h>

#include "base/map.h"
#include "base/protobuf.h"
#include "recording/trace_schema.h"

typedef SC_ARRAY(sc_span) span_list;

typedef struct {
    sc_named_frame frame; // What all its frames have in common.
    span_list names;
    span_list raw_names;
} trace_file;

typedef struct {
    uint32_t pid;
    sc_span name;
} trace_thread;

// A sample or a context switch.
typedef struct {
    uint64_t time_ns;
    size_t offset;
} trace_moment;

typedef struct {
    sc_span bytes;
    SC_ARRAY(trace_file) files;
    sc_map file_by_id;
    SC_ARRAY(trace_thread) threads;
    sc_map thread_by_tid;
    SC_ARRAY(trace_moment) moments;
    bool is_indexed; // Until then frames are passed over, as their names are not known.
    size_t delivered;
    uint64_t sample_count;
    bool lacks_a_name; // The sample last decoded names a file or symbol that is not listed.
} trace_reader;

bool sc_trace_recognize(sc_span head)
{
    return sc_span_starts_with(head, SC_TRACE_MAGIC);
}

static sc_named_frame name_frame(trace_reader *reader, uint64_t file_id, uint32_t symbol)
{
    const uint32_t *at = sc_map_find(&reader->file_by_id, file_id);
    if (!at) {
        reader->lacks_a_name = true;
        return sc_named_frame_in(sc_span_of(""));
    }
    const trace_file *file = &reader->files.items[*at];
    sc_named_frame frame = file->frame;
    if (symbol < file->names.count) {
        frame.name = file->names.items[symbol];
        frame.raw_name =
            symbol < file->raw_names.count ? file->raw_names.items[symbol] : frame.name;
    } else if (symbol != (uint32_t)SC_TRACE_NO_SYMBOL) {
        reader->lacks_a_name = true;
    }
    return frame;
}

static void decode_frame(sc_named_input *input, sc_span bytes)
{
    uint64_t values[SC_TRACE_FRAME_EXECUTION + 1] = {0};
    sc_cursor message = sc_cursor_of(bytes);
    for (sc_proto_field field; sc_proto_next(&message, &field);)
        if (field.number < SC_COUNT(values))
            values[field.number] = field.value;
    if (message.overran)
        values[SC_TRACE_FRAME_FILE] = UINT64_MAX; // No file has this id, so the frame is unknown.

    sc_named_frame frame = name_frame(input->state, values[SC_TRACE_FRAME_FILE],
                                      (uint32_t)values[SC_TRACE_FRAME_SYMBOL]);
    frame.vaddr = values[SC_TRACE_FRAME_VADDR];
    if (values[SC_TRACE_FRAME_EXECUTION]) { // Most traces have none, and the path must tell.
        frame.is_jit = values[SC_TRACE_FRAME_EXECUTION] == SC_TRACE_JIT;
        frame.is_interpreted = values[SC_TRACE_FRAME_EXECUTION] == SC_TRACE_INTERPRETED;
    }
    SC_PUSH(&input->frames, frame);
}

static bool decode_sample(sc_named_input *input, sc_cursor message)
{
    const trace_reader *reader = input->state;
    uint64_t values[SC_TRACE_SAMPLE_EVENT + 1] = {0};
    input->frames.count = 0;
    for (sc_proto_field field; sc_proto_next(&message, &field);) {
        if (field.number == SC_TRACE_SAMPLE_FRAME && reader->is_indexed)
            decode_frame(input, field.bytes);
        if (field.number < SC_COUNT(values))
            values[field.number] = field.value;
    }
    if (!input->frames.count && reader->is_indexed)
        SC_PUSH(&input->frames, sc_named_frame_in(sc_span_of("")));
    input->sample.kind = SC_NAMED_SAMPLE;
    input->sample.time_ns = values[SC_TRACE_SAMPLE_TIME];
    input->sample.tid = (uint32_t)values[SC_TRACE_SAMPLE_TID];
    input->sample.period = values[SC_TRACE_SAMPLE_PERIOD];
    input->sample.event = (uint32_t)values[SC_TRACE_SAMPLE_EVENT];
    return !message.overran && input->sample.event < SC_MAX(input->info.attrs.count, 1);
}

static bool decode_switch(sc_named_sample *sample, sc_cursor message)
{
    sample->kind = SC_NAMED_SWITCH_OUT;
    for (sc_proto_field field; sc_proto_next(&message, &field);) {
        if (field.number == SC_TRACE_SWITCH_IN && field.value)
            sample->kind = SC_NAMED_SWITCH_IN;
        else if (field.number == SC_TRACE_SWITCH_TIME)
            sample->time_ns = field.value;
        else if (field.number == SC_TRACE_SWITCH_TID)
            sample->tid = (uint32_t)field.value;
    }
    return !message.overran;
}

static bool decode_moment(sc_named_input *input, sc_proto_field record)
{
    sc_cursor message = sc_cursor_of(record.bytes);
    return record.number == SC_TRACE_SAMPLE ? decode_sample(input, message)
                                            : decode_switch(&input->sample, message);
}

static void read_file(trace_reader *reader, sc_cursor *message)
{
    trace_file file = {.frame = sc_named_frame_in(sc_span_of(""))};
    uint64_t id = 0;
    for (sc_proto_field field; sc_proto_next(message, &field);) {
        if (field.number == SC_TRACE_FILE_ID)
            id = (uint32_t)field.value;
        else if (field.number == SC_TRACE_FILE_PATH)
            file.frame = sc_named_frame_in(field.bytes);
        else if (field.number == SC_TRACE_FILE_NAME)
            SC_PUSH(&file.names, field.bytes);
        else if (field.number == SC_TRACE_FILE_RAW_NAME)
            SC_PUSH(&file.raw_names, field.bytes);
    }
    *sc_map_get(&reader->file_by_id, id, 0) = (uint32_t)reader->files.count;
    SC_PUSH(&reader->files, file);
}

static void read_thread(trace_reader *reader, sc_cursor *message)
{
    trace_thread thread = {.name = sc_span_of("unknown")};
    uint32_t tid = 0;
    for (sc_proto_field field; sc_proto_next(message, &field);) {
        if (field.number == SC_TRACE_THREAD_TID)
            tid = (uint32_t)field.value;
        else if (field.number == SC_TRACE_THREAD_PID)
            thread.pid = (uint32_t)field.value;
        else if (field.number == SC_TRACE_THREAD_NAME)
            thread.name = field.bytes;
    }
    *sc_map_get(&reader->thread_by_tid, tid, 0) = (uint32_t)reader->threads.count;
    SC_PUSH(&reader->threads, thread);
}

static void add_meta_entry(sc_named_input *input, const char *key, sc_span value)
{
    if (!sc_recording_meta(&input->info, key))
        SC_PUSH(&input->info.meta,
                (sc_meta_entry){key, sc_arena_copy_span(&input->texts, value).data});
}

static void read_meta(sc_named_input *input, sc_cursor *message)
{
    for (sc_proto_field field; sc_proto_next(message, &field);) {
        uint64_t key = field.number - SC_TRACE_META_FIRST_KEY;
        if (field.number == SC_TRACE_META_EVENT && input->info.attrs.count == SC_MOST_NAMED_EVENTS)
            sc_cursor_fail(message);
        else if (field.number == SC_TRACE_META_EVENT)
            sc_named_event_add(input, field.bytes);
        else if (field.number == SC_TRACE_META_OFF_CPU)
            input->info.traces_off_cpu = field.value != 0;
        else if (key < SC_COUNT(sc_trace_meta_keys))
            add_meta_entry(input, sc_trace_meta_keys[key], field.bytes);
    }
}

static void read_lost(sc_named_input *input, sc_cursor *message)
{
    for (sc_proto_field field; sc_proto_next(message, &field);)
        if (field.number == SC_TRACE_LOST_RECORDS)
            input->losses.lost_records = field.value;
}

// Kinds of record that a later version may add are passed over.
static bool index_record(sc_named_input *input, sc_span bytes, size_t offset)
{
    trace_reader *reader = input->state;
    sc_cursor fields = sc_cursor_of(bytes);
    sc_proto_field record;
    if (!sc_proto_next(&fields, &record))
        return false;
    sc_cursor message = sc_cursor_of(record.bytes);
    if (record.number == SC_TRACE_SAMPLE || record.number == SC_TRACE_SWITCH) {
        if (!decode_moment(input, record))
            return false;
        SC_PUSH(&reader->moments, (trace_moment){input->sample.time_ns, offset});
        reader->sample_count += record.number == SC_TRACE_SAMPLE;
    } else if (record.number == SC_TRACE_FILE) {
        read_file(reader, &message);
    } else if (record.number == SC_TRACE_THREAD) {
        read_thread(reader, &message);
    } else if (record.number == SC_TRACE_META) {
        read_meta(input, &message);
    } else if (record.number == SC_TRACE_LOST) {
        read_lost(input, &message);
    }
    return !message.overran;
}

static sc_span next_record(sc_cursor *records)
{
    return sc_cursor_bytes(records, sc_cursor_u32(records));
}

static sc_error *salvage(sc_named_input *input, const char *fault, size_t offset)
{
    const trace_reader *reader = input->state;
    if (!reader->sample_count)
        return sc_error_create(SC_ERROR_CORRUPT,
                               "the trace is %s at offset 0x%zx, before its first sample; export "
                               "it again",
                               fault, offset);
    input->losses.damaged = true;
    sc_log_message(input->log, SC_LOG_DAMAGE,
                   "%s: the trace is %s at offset 0x%zx; recovered %" PRIu64 " samples, but the "
                   "names of functions and threads are stored last, so export it again to get "
                   "them all",
                   input->info.path, fault, offset, reader->sample_count);
    return NULL;
}

static sc_error *index_records(sc_named_input *input, sc_cursor records)
{
    const trace_reader *reader = input->state;
    for (;;) {
        size_t offset = reader->bytes.size - records.left;
        sc_span record = next_record(&records);
        if (records.overran)
            return salvage(input, "cut short", offset);
        if (!record.size)
            return records.left ? salvage(input, "damaged", offset) : NULL;
        if (!index_record(input, record, offset))
            return salvage(input, "damaged", offset);
    }
}

static int compare_moments(const void *left, const void *right)
{
    const trace_moment *a = left;
    const trace_moment *b = right;
    int order = SC_COMPARE(a->time_ns, b->time_ns);
    return order ? order : SC_COMPARE(a->offset, b->offset);
}

static sc_error *open_trace(sc_named_input *input, sc_span bytes)
{
    trace_reader *reader = input->state;
    reader->bytes = bytes;
    sc_cursor records = sc_cursor_of(sc_span_skip(bytes, strlen(SC_TRACE_MAGIC)));
    unsigned version = sc_cursor_u16(&records);
    if (!records.overran && version != SC_TRACE_VERSION)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "version %u of Android Studio's trace format is not supported; "
                               "give the perf.data that it was made from",
                               version);
    SC_TRY(index_records(input, records));
    reader->is_indexed = true;
    if (!input->info.attrs.count)
        sc_named_event_add(input, sc_span_of("unknown"));
    // simpleperf holds some samples back but never a switch, and only both in order give durations.
    if (input->info.traces_off_cpu)
        SC_SORT(&reader->moments, compare_moments);
    return NULL;
}

static trace_thread find_thread(const trace_reader *reader, uint32_t tid)
{
    const uint32_t *at = sc_map_find(&reader->thread_by_tid, tid);
    return at ? reader->threads.items[*at] : (trace_thread){tid, sc_span_of("unknown")};
}

static sc_error *next_moment(sc_named_input *input, bool *done)
{
    trace_reader *reader = input->state;
    *done = reader->delivered == reader->moments.count;
    if (*done)
        return NULL;
    size_t offset = reader->moments.items[reader->delivered++].offset;
    sc_cursor records = sc_cursor_of(sc_span_skip(reader->bytes, offset));
    sc_cursor fields = sc_cursor_of(next_record(&records));
    sc_proto_field record;
    reader->lacks_a_name = false;
    // This passed once, so it fails only if the file has been rewritten since.
    *done = !sc_proto_next(&fields, &record) || !decode_moment(input, record);

    trace_thread thread = find_thread(reader, input->sample.tid);
    input->sample.pid = thread.pid;
    input->sample.thread_name = thread.name;
    input->sample.process_name = find_thread(reader, thread.pid).name;
    if ((reader->lacks_a_name || *done) && !input->losses.damaged) {
        input->losses.damaged = true;
        sc_log_message(input->log, SC_LOG_DAMAGE,
                       "%s: the sample at offset 0x%zx refers to a name that the trace does not "
                       "hold; such frames are shown as unknown",
                       input->info.path, offset);
    }
    return NULL;
}

static void deinit_reader(void *state)
{
    trace_reader *reader = state;
    for (size_t i = 0; i < reader->files.count; i++) {
        SC_ARRAY_DEINIT(&reader->files.items[i].names);
        SC_ARRAY_DEINIT(&reader->files.items[i].raw_names);
    }
    SC_ARRAY_DEINIT(&reader->files);
    SC_ARRAY_DEINIT(&reader->threads);
    SC_ARRAY_DEINIT(&reader->moments);
    sc_map_deinit(&reader->file_by_id);
    sc_map_deinit(&reader->thread_by_tid);
}

const sc_named_reader sc_trace_reader = {sizeof(trace_reader), open_trace, next_moment,
                                         deinit_reader};
