// Writes pprof's profile.proto. Fields may come in any order, so the samples stream out first and
// the tables that they refer to follow.
#include <inttypes.h>
#include <stdio.h>

#include "analysis/events.h"
#include "base/keys.h"
#include "base/map.h"
#include "base/protobuf.h"
#include "output/export/formats.h"
#include "recording/date.h"

// Field numbers, by message.
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE,
    PROFILE_MAPPING,
    PROFILE_LOCATION,
    PROFILE_FUNCTION,
    PROFILE_STRING,
    PROFILE_TIME_NS = 9,
    PROFILE_DURATION_NS,
    PROFILE_PERIOD_TYPE,
    PROFILE_PERIOD,
    PROFILE_DEFAULT_SAMPLE_TYPE = 14,
};
enum { TYPE_NAME = 1, TYPE_UNIT };
enum { SAMPLE_LOCATIONS = 1, SAMPLE_VALUES, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_TEXT };
enum {
    MAPPING_ID = 1,
    MAPPING_LIMIT = 3,
    MAPPING_FILE = 5,
    MAPPING_BUILD_ID,
    MAPPING_HAS_FUNCTIONS
};
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_ADDRESS, LOCATION_LINE };
enum { LINE_FUNCTION = 1, LINE_NUMBER };
enum { FUNCTION_ID = 1, FUNCTION_NAME, FUNCTION_RAW_NAME, FUNCTION_FILE };

// Indexes into the strings.
typedef struct {
    uint32_t name;
    uint32_t raw_name;
    uint32_t file;
} function_key;

// Every table is numbered in the order of first use, and an id is that number plus one.
typedef struct {
    const sc_profile *profile;
    sc_sink *sink;
    sc_buffer *out;
    bool plain_types;
    sc_u32_list column_of_event; // Its place among a sample's values, if it has a sample type.
    uint32_t column_count;
    sc_keys strings;
    sc_keys locations;              // The frames at one address, innermost first.
    sc_u32_list plain_location_ids; // By frame, for the addresses with nothing inlined.
    sc_keys functions;
    SC_ARRAY(const sc_binary *) binaries;
    sc_map binary_numbers;
} exporter;

static uint32_t string_number(exporter *self, sc_span text)
{
    return sc_keys_number(&self->strings, text.data, text.size);
}

static uint32_t name_number(exporter *self, const sc_name *name)
{
    return name ? string_number(self, sc_name_span(name)) : 0;
}

static void add_text(exporter *self, unsigned field, const char *text)
{
    sc_proto_add_number(self->out, field, string_number(self, sc_span_of(text)));
}

// Pyroscope and Parca split a type's name at its colons.
static void add_type_name(exporter *self, unsigned field, const sc_event *event)
{
    char *name = sc_span_copy(sc_name_span(event->name));
    for (char *colon; self->plain_types && (colon = strchr(name, ':'));)
        *colon = '_';
    add_text(self, field, name);
    free(name);
}

static void add_type(exporter *self, unsigned field, const sc_event *event)
{
    size_t type = sc_proto_begin(self->out, field);
    add_type_name(self, TYPE_NAME, event);
    add_text(self, TYPE_UNIT, event->is_time ? "nanoseconds" : "count");
    sc_proto_end(self->out, type);
}

static void write_sample_types(exporter *self)
{
    const sc_profile *profile = self->profile;
    uint32_t default_event = sc_events_default(profile);
    for (uint32_t i = 0; i < profile->events.count; i++) {
        const sc_event *event = &profile->events.items[i];
        SC_PUSH(&self->column_of_event, self->column_count);
        if (!event->samples && i != default_event)
            continue;
        self->column_count++;
        add_type(self, PROFILE_SAMPLE_TYPE, event);
        if (i != default_event)
            continue;
        add_type_name(self, PROFILE_DEFAULT_SAMPLE_TYPE, event);
        add_type(self, PROFILE_PERIOD_TYPE, event);
        if (event->samples && !event->lacks_sample_counts)
            sc_proto_add_number(self->out, PROFILE_PERIOD, event->weight / event->samples);
    }
}

// The id of the location that starts at `*level`, which moves past its inlined frames.
static uint32_t next_location(exporter *self, const sc_stack *stack, size_t *level)
{
    const sc_frame_id *frames = &stack->frames[*level];
    uint32_t *plain_id = &self->plain_location_ids.items[frames->index];
    size_t count = 1;
    bool is_plain =
        *plain_id || !(sc_stack_frame(self->profile, stack, *level)->flags & SC_FRAME_INLINED);
    // A filter may have removed the function that a frame was inlined into.
    for (; !is_plain && *level + count < stack->depth; count++) {
        const sc_frame *inner = sc_stack_frame(self->profile, stack, *level + count - 1);
        const sc_frame *outer = sc_stack_frame(self->profile, stack, *level + count);
        if (!(inner->flags & SC_FRAME_INLINED) || inner->binary != outer->binary ||
            inner->vaddr != outer->vaddr)
            break;
    }
    *level += count;
    if (*plain_id)
        return *plain_id;
    uint32_t id = sc_keys_number(&self->locations, frames, count * sizeof *frames) + 1;
    if (is_plain)
        *plain_id = id;
    return id;
}

static void add_label(exporter *self, const char *key, const char *text)
{
    size_t label = sc_proto_begin(self->out, SAMPLE_LABEL);
    add_text(self, LABEL_KEY, key);
    add_text(self, LABEL_TEXT, text);
    sc_proto_end(self->out, label);
}

// As text, because pprof takes a numeric label for a quantity.
static void add_id_label(exporter *self, const char *key, uint32_t id)
{
    char text[sizeof "4294967295"];
    snprintf(text, sizeof text, "%" PRIu32, id);
    add_label(self, key, text);
}

typedef struct {
    uint32_t sample; // The first stack with the same frames and labels.
    uint32_t column;
    uint64_t weight;
} value;

static void add_values(exporter *self, const value *values, size_t count)
{
    size_t list = sc_proto_begin(self->out, SAMPLE_VALUES);
    uint32_t column = 0;
    for (size_t i = 0; i < count; column++) {
        sc_buffer_repeat(self->out, 0, values[i].column - column);
        uint64_t weight = 0;
        for (column = values[i].column; i < count && values[i].column == column; i++)
            weight += values[i].weight;
        sc_buffer_add_uleb(self->out, weight);
    }
    sc_buffer_repeat(self->out, 0, self->column_count - column);
    sc_proto_end(self->out, list);
}

static void write_sample(exporter *self, const value *values, size_t count)
{
    const sc_stack *stack = &self->profile->stacks.items[values->sample];
    sc_buffer *out = self->out;
    size_t sample = sc_proto_begin(out, PROFILE_SAMPLE);
    size_t locations = sc_proto_begin(out, SAMPLE_LOCATIONS);
    for (size_t level = 0; level < stack->depth;)
        sc_buffer_add_uleb(out, next_location(self, stack, &level));
    sc_proto_end(out, locations);

    add_values(self, values, count);

    if (stack->thread->name->size) {
        add_label(self, "thread", stack->thread->name->text);
        add_id_label(self, "pid", stack->thread->pid);
        add_id_label(self, "tid", stack->thread->tid);
    }
    if (stack->flags & SC_SAMPLE_OFF_CPU)
        add_label(self, "state", "off-cpu");
    sc_proto_end(out, sample);
}

static int compare_values(const void *left, const void *right)
{
    const value *a = left;
    const value *b = right;
    return a->sample != b->sample ? SC_COMPARE(a->sample, b->sample)
                                  : SC_COMPARE(a->column, b->column);
}

// Each sample has a value for every event, so the events of one stack share a sample.
static void write_samples(exporter *self)
{
    size_t count = self->profile->stacks.count;
    value *values = sc_alloc(count, sizeof *values);
    sc_keys seen = {0};
    sc_u32_list firsts = {0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_stack *stack = &self->profile->stacks.items[i];
        values[i] = (value){i, self->column_of_event.items[stack->event], stack->weight};
        if (self->column_count == 1)
            continue;
        sc_digest digest = sc_digest_bytes(stack->frames, stack->depth * sizeof *stack->frames);
        uint64_t key[] = {digest.low, digest.high, (uintptr_t)stack->thread, stack->flags};
        uint32_t number = sc_keys_number(&seen, key, sizeof key);
        if (number == firsts.count)
            SC_PUSH(&firsts, i);
        values[i].sample = firsts.items[number];
    }
    if (self->column_count > 1)
        sc_sort(values, count, sizeof *values, compare_values);
    for (size_t first = 0, end = 0; first < count && sc_sink_drain(self->sink); first = end) {
        while (end < count && values[end].sample == values[first].sample)
            end++;
        write_sample(self, values + first, end - first);
    }
    SC_ARRAY_DEINIT(&firsts);
    sc_keys_deinit(&seen);
    free(values);
}

static uint32_t mapping_id(exporter *self, const sc_binary *binary)
{
    uint32_t number = sc_map_number(&self->binary_numbers, (uintptr_t)binary);
    if (number == self->binaries.count)
        SC_PUSH(&self->binaries, binary);
    return number + 1;
}

static void add_line(exporter *self, const sc_frame *frame)
{
    function_key function;
    function.name = name_number(self, frame->name);
    // pprof strips parentheses from a name that equals its raw name, taking it for C++.
    function.raw_name = frame->raw_name == frame->name ? 0 : name_number(self, frame->raw_name);
    function.file = name_number(self, frame->source_file);
    size_t line = sc_proto_begin(self->out, LOCATION_LINE);
    sc_proto_add_number(self->out, LINE_FUNCTION,
                        sc_keys_number(&self->functions, &function, sizeof function) + 1);
    if (frame->source_line)
        sc_proto_add_number(self->out, LINE_NUMBER, frame->source_line);
    sc_proto_end(self->out, line);
}

static void write_location(exporter *self, size_t number)
{
    const sc_frames *table = self->profile->session->frames;
    sc_span key = self->locations.list.items[number];
    const sc_frame_id *frames = (const void *)key.data;
    const sc_frame *innermost = sc_frame_at(table, frames[0]);
    size_t location = sc_proto_begin(self->out, PROFILE_LOCATION);
    sc_proto_add_number(self->out, LOCATION_ID, number + 1);
    sc_proto_add_number(self->out, LOCATION_MAPPING, mapping_id(self, innermost->binary));
    sc_proto_add_number(self->out, LOCATION_ADDRESS, innermost->vaddr);
    for (size_t i = 0; i < key.size / sizeof *frames; i++)
        add_line(self, sc_frame_at(table, frames[i]));
    sc_proto_end(self->out, location);
}

static void write_function(exporter *self, size_t number)
{
    const function_key *key = (const void *)self->functions.list.items[number].data;
    size_t function = sc_proto_begin(self->out, PROFILE_FUNCTION);
    sc_proto_add_number(self->out, FUNCTION_ID, number + 1);
    sc_proto_add_number(self->out, FUNCTION_NAME, key->name);
    sc_proto_add_number(self->out, FUNCTION_RAW_NAME, key->raw_name);
    sc_proto_add_number(self->out, FUNCTION_FILE, key->file);
    sc_proto_end(self->out, function);
}

// Addresses are those of the file, not of a process, so that a function is one in all processes.
static void write_mapping(exporter *self, size_t number)
{
    const sc_binary *binary = self->binaries.items[number];
    size_t mapping = sc_proto_begin(self->out, PROFILE_MAPPING);
    sc_proto_add_number(self->out, MAPPING_ID, number + 1);
    sc_proto_add_number(self->out, MAPPING_LIMIT, UINT64_MAX);
    add_text(self, MAPPING_FILE, binary->shown->text);
    if (sc_build_id_is_set(&binary->build_id))
        add_text(self, MAPPING_BUILD_ID, sc_build_id_format_unpadded(&binary->build_id).hex);
    sc_proto_add_number(self->out, MAPPING_HAS_FUNCTIONS, true);
    sc_proto_end(self->out, mapping);
}

// pprof names a profile after its first mapping: take the first program, as opposed to a library.
static void number_main_binary(exporter *self)
{
    for (size_t i = 0; i < self->locations.list.count; i++) {
        const sc_frame_id *frames = (const void *)self->locations.list.items[i].data;
        const sc_binary *binary = sc_frame_at(self->profile->session->frames, *frames)->binary;
        sc_span path = sc_name_span(binary->shown);
        if (binary->kind == SC_BINARY_ELF && !sc_span_ends_with(path, "]") &&
            !sc_span_starts_with(path, "//") && !sc_span_contains(sc_span_base_name(path), ".")) {
            mapping_id(self, binary);
            return;
        }
    }
}

static void write_times(exporter *self)
{
    uint64_t date_s = (uint64_t)sc_recording_date_s(&self->profile->inputs.items[0].info);
    sc_proto_add_number(self->out, PROFILE_TIME_NS, date_s * 1000000000);
    sc_proto_add_number(self->out, PROFILE_DURATION_NS, sc_profile_duration_ns(self->profile));
}

static void write_profile(exporter *self)
{
    sc_sink *sink = self->sink;
    string_number(self, sc_span_of("")); // The format reserves string 0.
    write_sample_types(self);
    write_times(self);
    write_samples(self);
    number_main_binary(self);
    for (size_t i = 0; i < self->locations.list.count && sc_sink_drain(sink); i++)
        write_location(self, i);
    for (size_t i = 0; i < self->functions.list.count && sc_sink_drain(sink); i++)
        write_function(self, i);
    for (size_t i = 0; i < self->binaries.count; i++)
        write_mapping(self, i);
    for (size_t i = 0; i < self->strings.list.count && sc_sink_drain(sink); i++)
        sc_proto_add_string(self->out, PROFILE_STRING, self->strings.list.items[i]);
}

sc_error *sc_export_pprof(const sc_profile *profile, bool plain_types, sc_sink *sink)
{
    for (size_t i = 0; i < profile->events.count; i++)
        if (profile->events.items[i].weight > INT64_MAX)
            return sc_error_create(SC_ERROR_LIMIT,
                                   "the total of %s does not fit pprof's 63 bits; export fewer "
                                   "samples, or another format",
                                   profile->events.items[i].name->text);

    exporter self = {
        .profile = profile, .sink = sink, .out = &sink->buffer, .plain_types = plain_types};
    SC_EXTEND(&self.plain_location_ids, sc_frames_count(profile->session->frames));
    write_profile(&self);
    SC_ARRAY_DEINIT(&self.column_of_event);
    SC_ARRAY_DEINIT(&self.plain_location_ids);
    SC_ARRAY_DEINIT(&self.binaries);
    sc_keys_deinit(&self.strings);
    sc_keys_deinit(&self.locations);
    sc_keys_deinit(&self.functions);
    sc_map_deinit(&self.binary_numbers);
    return NULL;
}
