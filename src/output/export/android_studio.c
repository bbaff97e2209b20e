// Writes an Android Studio trace: what `simpleperf report-sample --protobuf --show-callchain`
// writes, but with the samples in the recording's order.
#include "base/keys.h"
#include "base/map.h"
#include "base/protobuf.h"
#include "output/export/formats.h"
#include "output/export/gaps.h"
#include "output/summary/wording.h"
#include "recording/trace_schema.h"

typedef struct {
    const sc_binary *binary;
    SC_ARRAY(const sc_frame *) symbols;
} trace_file;

// Files, and the symbols of each, are numbered in the order of first use.
typedef struct {
    const sc_frames *frames;
    const sc_wait_plan *plan;
    uint32_t wait_event; // One past the recording's, if waits have been timed. Otherwise 0.
    sc_sink *sink;
    sc_buffer *out;
    SC_ARRAY(trace_file) files;
    sc_map file_numbers;
    sc_keys symbol_keys;
    sc_u32_list symbol_numbers;       // By key: the number within its file.
    SC_ARRAY(sc_span) encoded_frames; // By frame.
    sc_arena encodings;
    SC_ARRAY(const sc_thread *) threads; // Each under its latest name.
    sc_map thread_numbers;
    uint64_t sample_count;
    sc_gap_filter gaps;
} exporter;

typedef struct {
    size_t size_at;
    size_t message;
} open_record;

sc_rules sc_rules_of_android_studio(void)
{
    sc_rules rules = sc_rules_of_scripts();
    rules.frames.detail = SC_DETAIL_ADDRESS;
    rules.samples.off_cpu = SC_OFF_CPU_RECORDED;
    rules.chains.cut_unmapped = true;
    rules.chains.cut_at_entry = true;
    rules.samples.switches = true;
    rules.frames.jit_files = SC_JIT_AS_RECORDED;
    return rules;
}

static open_record begin_record(exporter *self, unsigned kind)
{
    size_t size_at = self->out->count;
    sc_buffer_repeat(self->out, 0, sizeof(uint32_t));
    return (open_record){size_at, sc_proto_begin(self->out, kind)};
}

static void end_record(exporter *self, open_record record)
{
    sc_proto_end(self->out, record.message);
    uint32_t size = (uint32_t)(self->out->count - record.size_at - sizeof size);
    memcpy(self->out->items + record.size_at, &size, sizeof size);
    sc_sink_drain(self->sink);
}

// Samples that have been weighed by time must not be weighed again when they are read. So they are
// written as a clock's, and waits under an event whose periods are known to be lengths.
static bool is_rewritten_as_clock(const exporter *self, uint32_t event)
{
    sc_event_use use = self->plan->events[event].use;
    return use == SC_USE_GAP || use == SC_USE_RUN_TIME;
}

static uint32_t event_of(const exporter *self, const sc_sample *sample)
{
    if (self->wait_event && (sample->flags & SC_SAMPLE_OFF_CPU))
        return self->wait_event;
    uint32_t event = is_rewritten_as_clock(self, sample->event) ? 0 : sample->event;
    while (event < sample->event && !is_rewritten_as_clock(self, event))
        event++;
    return event;
}

static void write_meta(exporter *self, const sc_recording_info *info)
{
    open_record record = begin_record(self, SC_TRACE_META);
    for (uint32_t i = 0; i < info->attrs.count; i++) {
        const char *name = info->attrs.items[i].name;
        if (is_rewritten_as_clock(self, i))
            name = "cpu-clock";
        else if (self->wait_event && self->plan->events[i].use == SC_USE_WHOLE_WAIT)
            name = "dummy";
        sc_proto_add_string(self->out, SC_TRACE_META_EVENT, sc_span_of(name));
    }
    if (self->wait_event)
        sc_proto_add_string(self->out, SC_TRACE_META_EVENT, sc_span_of(SC_MEASURED_WAIT_EVENT));
    for (unsigned i = 0; i < SC_COUNT(sc_trace_meta_keys); i++) {
        const char *value = sc_recording_meta(info, sc_trace_meta_keys[i]);
        if (value && *value)
            sc_proto_add_string(self->out, SC_TRACE_META_FIRST_KEY + i, sc_span_of(value));
    }
    sc_proto_add_number(self->out, SC_TRACE_META_OFF_CPU, info->traces_off_cpu || self->wait_event);
    end_record(self, record);
}

static uint32_t file_number(exporter *self, const sc_binary *binary)
{
    uint32_t number = sc_map_number(&self->file_numbers, (uintptr_t)binary);
    if (number == self->files.count)
        SC_PUSH(&self->files, (trace_file){.binary = binary});
    return number;
}

static int64_t symbol_number(exporter *self, uint32_t file, const sc_frame *frame)
{
    if (!frame->raw_name)
        return SC_TRACE_NO_SYMBOL;
    uint64_t key[] = {file, frame->symbol_vaddr, frame->name->index, frame->raw_name->index};
    uint32_t number = sc_keys_number(&self->symbol_keys, key, sizeof key);
    if (number == self->symbol_numbers.count) {
        SC_PUSH(&self->symbol_numbers, (uint32_t)self->files.items[file].symbols.count);
        SC_PUSH(&self->files.items[file].symbols, frame);
    }
    return self->symbol_numbers.items[number];
}

// The format repeats every frame of every sample, so each is encoded once and then copied.
static void add_frame(exporter *self, sc_frame_id id)
{
    SC_EXTEND(&self->encoded_frames, (size_t)id.index + 1);
    sc_span *encoded = &self->encoded_frames.items[id.index];
    if (encoded->size) {
        sc_buffer_add(self->out, *encoded);
        return;
    }
    const sc_frame *frame = sc_frame_at(self->frames, id);
    uint32_t file = file_number(self, frame->binary);
    size_t start = self->out->count;
    size_t entry = sc_proto_begin(self->out, SC_TRACE_SAMPLE_FRAME);
    sc_proto_add_number(self->out, SC_TRACE_FRAME_VADDR, frame->vaddr);
    sc_proto_add_number(self->out, SC_TRACE_FRAME_FILE, file);
    sc_proto_add_number(self->out, SC_TRACE_FRAME_SYMBOL,
                        (uint64_t)symbol_number(self, file, frame));
    sc_proto_end(self->out, entry);
    *encoded = sc_arena_copy_span(&self->encodings, sc_span_skip(sc_buffer_span(self->out), start));
}

// From the code of Android's unwinder to that of the trace.
static unsigned unwinding_code(const sc_unwind_failure *failure)
{
    enum { NONE, UNKNOWN, SHORT_STACK, BAD_MEMORY, NO_RULE, NO_MAP, TOO_DEEP, LOOP, BAD_ELF };
    enum { JUST_PAST_THE_STACK = 128 << 10 };
    static const unsigned codes[] = {NONE,   BAD_MEMORY, NO_RULE, UNKNOWN,
                                     NO_MAP, TOO_DEEP,   LOOP,    BAD_ELF};
    unsigned code = failure->error_code < SC_COUNT(codes) ? codes[failure->error_code] : UNKNOWN;
    bool is_past_stack = failure->error_address >= failure->stack_end &&
                         failure->error_address - failure->stack_end <= JUST_PAST_THE_STACK;
    return code == BAD_MEMORY && is_past_stack ? SHORT_STACK : code;
}

static void add_unwinding_result(sc_buffer *out, const sc_unwind_failure *failure)
{
    size_t result = sc_proto_begin(out, SC_TRACE_SAMPLE_UNWINDING);
    sc_proto_add_number(out, SC_TRACE_UNWINDING_RAW_CODE, (uint32_t)failure->error_code);
    sc_proto_add_number(out, SC_TRACE_UNWINDING_ADDRESS, failure->error_address);
    sc_proto_add_number(out, SC_TRACE_UNWINDING_CODE, unwinding_code(failure));
    sc_proto_end(out, result);
}

static void write_sample(exporter *self, const sc_sample *sample)
{
    const sc_thread *thread = sample->thread;
    size_t number = sc_map_number(&self->thread_numbers, sc_map_key(thread->pid, thread->tid));
    SC_EXTEND(&self->threads, number + 1);
    self->threads.items[number] = thread;
    self->sample_count++;

    open_record record = begin_record(self, SC_TRACE_SAMPLE);
    sc_proto_add_number(self->out, SC_TRACE_SAMPLE_TIME, sample->time_ns);
    sc_proto_add_number(self->out, SC_TRACE_SAMPLE_TID, (uint64_t)(int32_t)thread->tid);
    for (size_t level = 0; level < sample->depth; level++)
        add_frame(self, sample->frames[level]);
    sc_proto_add_number(self->out, SC_TRACE_SAMPLE_PERIOD, sample->weight);
    sc_proto_add_number(self->out, SC_TRACE_SAMPLE_EVENT, event_of(self, sample));
    if (sample->unwind_failure && !(sample->flags & SC_SAMPLE_REACHED_ENTRY))
        add_unwinding_result(self->out, sample->unwind_failure);
    end_record(self, record);
}

static void write_switch(exporter *self, const sc_sample *sample)
{
    open_record record = begin_record(self, SC_TRACE_SWITCH);
    sc_proto_add_number(self->out, SC_TRACE_SWITCH_IN, (sample->flags & SC_SAMPLE_SWITCH_IN) != 0);
    sc_proto_add_number(self->out, SC_TRACE_SWITCH_TIME, sample->time_ns);
    sc_proto_add_number(self->out, SC_TRACE_SWITCH_TID, sample->thread->tid);
    end_record(self, record);
}

static void write_sample_or_switch(void *self, const sc_sample *sample)
{
    if (sample->flags & (SC_SAMPLE_SWITCH_IN | SC_SAMPLE_SWITCH_OUT))
        write_switch(self, sample);
    else
        write_sample(self, sample);
}

static sc_error *write_batch(void *context, const sc_sample_batch *batch)
{
    exporter *self = context;
    for (size_t i = 0; i < batch->count; i++)
        sc_gap_filter_add(&self->gaps, &batch->samples[i]);
    return sc_writer_check(self->sink->writer);
}

static void write_file(exporter *self, size_t number)
{
    const trace_file *file = &self->files.items[number];
    open_record record = begin_record(self, SC_TRACE_FILE);
    sc_proto_add_number(self->out, SC_TRACE_FILE_ID, number);
    sc_proto_add_string(self->out, SC_TRACE_FILE_PATH, sc_name_span(file->binary->shown));
    for (size_t i = 0; i < file->symbols.count; i++)
        sc_proto_add_string(self->out, SC_TRACE_FILE_NAME,
                            sc_name_span(file->symbols.items[i]->name));
    for (size_t i = 0; i < file->symbols.count; i++)
        sc_proto_add_string(self->out, SC_TRACE_FILE_RAW_NAME,
                            sc_name_span(file->symbols.items[i]->raw_name));
    end_record(self, record);
}

static void write_thread(exporter *self, const sc_thread *thread)
{
    open_record record = begin_record(self, SC_TRACE_THREAD);
    sc_proto_add_number(self->out, SC_TRACE_THREAD_TID, thread->tid);
    sc_proto_add_number(self->out, SC_TRACE_THREAD_PID, thread->pid);
    sc_proto_add_string(self->out, SC_TRACE_THREAD_NAME, sc_name_span(thread->name));
    end_record(self, record);
}

static void write_ending(exporter *self, const sc_stream_totals *totals)
{
    open_record record = begin_record(self, SC_TRACE_LOST);
    sc_proto_add_number(self->out, SC_TRACE_LOST_SAMPLES_WRITTEN, self->sample_count);
    sc_proto_add_number(self->out, SC_TRACE_LOST_RECORDS, totals->lost_records);
    end_record(self, record);
    for (size_t i = 0; i < self->files.count; i++)
        write_file(self, i);
    for (size_t i = 0; i < self->threads.count; i++)
        write_thread(self, self->threads.items[i]);
    sc_buffer_repeat(self->out, 0, sizeof(uint32_t));
}

static void exporter_deinit(exporter *self)
{
    for (size_t i = 0; i < self->files.count; i++)
        SC_ARRAY_DEINIT(&self->files.items[i].symbols);
    SC_ARRAY_DEINIT(&self->files);
    SC_ARRAY_DEINIT(&self->symbol_numbers);
    SC_ARRAY_DEINIT(&self->encoded_frames);
    SC_ARRAY_DEINIT(&self->threads);
    sc_map_deinit(&self->file_numbers);
    sc_map_deinit(&self->thread_numbers);
    sc_keys_deinit(&self->symbol_keys);
    sc_arena_deinit(&self->encodings);
}

sc_error *sc_export_android_studio(const sc_session *session, sc_stream *stream,
                                   unsigned longest_gap, sc_sink *sink)
{
    exporter self = {.frames = session->frames, .sink = sink, .out = &sink->buffer};
    self.plan = sc_stream_wait_plan(stream);
    if (self.plan->mode != SC_OFF_CPU_RECORDED)
        self.wait_event = (uint32_t)sc_stream_info(stream)->attrs.count;
    uint16_t version = SC_TRACE_VERSION;
    sc_buffer_add_text(self.out, SC_TRACE_MAGIC);
    sc_buffer_add_bytes(self.out, &version, sizeof version);
    write_meta(&self, sc_stream_info(stream));

    self.gaps = (sc_gap_filter){session, longest_gap, write_sample_or_switch, &self};
    sc_sample_consumer consumer = {.commit = write_batch, .context = &self};
    sc_error *error = sc_wording_run_and_warn(session, stream, &consumer);
    sc_gap_filter_finish(&self.gaps);
    if (!error)
        write_ending(&self, sc_stream_totals_of(stream));
    exporter_deinit(&self);
    return error;
}
