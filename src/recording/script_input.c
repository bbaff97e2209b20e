// A sample is a heading, which may end in its one frame, and then a line for each frame of its call
// chain. Opening takes one pass for the events and the names of the processes.
#include "recording/script_input.h"

#include "base/keys.h"
#include "base/lines.h"
#include "base/map.h"
#include "recording/format.h"
#include "recording/script_line.h"

typedef enum {
    LINE_END,
    LINE_HEADING,
    LINE_FRAME,
    LINE_COMMENT,
    LINE_DETAIL, // A source line, a tracepoint's field or a record that is no sample.
    LINE_STRAY,
} line_kind;

typedef struct {
    sc_lines lines;
    bool has_times; // Then every heading has one, and neither tabs nor blank lines matter.
    line_kind kind; // These are of the current line.
    sc_span text;
    bool follows_blank;
    sc_script_heading heading;
} scanner;

typedef struct {
    scanner at;
    bool is_headless; // As from -F ip,sym: only blank lines end the samples.
    bool names_files;
    sc_keys events;
    sc_map name_of_process; // By pid, into `process_names`.
    SC_ARRAY(sc_span) process_names;
    sc_stray_lines strays;
} script_reader;

static const sc_script_heading no_heading = {.thread_name = {"", 0}, .event = {"", 0}};

static bool next_indented(sc_lines *lines, sc_span *out)
{
    const char *earliest = lines->rest.data;
    if (!sc_lines_next(lines, out))
        return false;
    for (; out->data > earliest && (out->data[-1] == ' ' || out->data[-1] == '\t'); out->size++)
        out->data--;
    return true;
}

static bool is_heading(const scanner *at)
{
    if (at->has_times || sc_span_contains(at->heading.thread_name, ";"))
        return at->heading.has_time;
    sc_lines ahead = at->lines;
    sc_span next;
    return at->heading.frame.size ||
           ((at->follows_blank || at->kind != LINE_FRAME) && at->kind != LINE_HEADING &&
            next_indented(&ahead, &next) && sc_script_is_chain_line(next));
}

static line_kind classify(scanner *at)
{
    if (sc_script_is_chain_line(at->text))
        return LINE_FRAME;
    at->heading = sc_script_heading_parse(at->text);
    if (sc_span_starts_with(at->heading.event, SC_SCRIPT_SIDE_BAND) ||
        sc_span_starts_with(at->text, SC_SCRIPT_SIDE_BAND))
        return LINE_DETAIL;
    if (sc_span_starts_with(at->text, "#") && !(at->heading.has_time && at->heading.has_ids))
        return LINE_COMMENT;
    if (is_heading(at))
        return LINE_HEADING;
    sc_named_frame frame;
    if (at->has_times && sc_script_frame_parse(at->text, &frame) &&
        (frame.path.size || frame.is_inlined))
        return LINE_FRAME;
    bool is_indented = at->text.data[0] == ' ' || at->text.data[0] == '\t';
    return is_indented && at->kind != LINE_STRAY ? LINE_DETAIL : LINE_STRAY;
}

static void advance(scanner *at)
{
    size_t previous = at->lines.number;
    bool has_line = next_indented(&at->lines, &at->text);
    at->follows_blank = at->lines.number > previous + 1;
    at->kind = has_line ? classify(at) : LINE_END;
}

// Stands on the first line.
static scanner scanner_of(sc_span text)
{
    scanner at = {sc_lines_of(sc_span_head(text, SC_INPUT_HEAD_SIZE)), .has_times = true};
    do
        advance(&at);
    while (at.kind != LINE_END && at.kind != LINE_HEADING);
    at = (scanner){sc_lines_of(text), .has_times = at.kind == LINE_HEADING};
    advance(&at);
    return at;
}

bool sc_script_recognize(sc_span head)
{
    sc_span text;
    if (!sc_head_as_lines(head, &text))
        return false;
    size_t counts[LINE_STRAY + 1] = {0};
    for (scanner at = scanner_of(text); at.kind != LINE_END; advance(&at)) {
        const sc_script_heading *heading = &at.heading;
        // Many a log has a time in each line.
        bool is_vague = at.kind == LINE_HEADING && !heading->frame.size &&
                        !(heading->has_ids && heading->event.size);
        counts[is_vague ? LINE_DETAIL : at.kind]++;
    }
    size_t telling = counts[LINE_HEADING] + counts[LINE_FRAME];
    // The header of a machine with many processors and events can fill the head.
    return telling ? telling >= counts[LINE_STRAY]
                   : !counts[LINE_STRAY] && sc_span_starts_with(text, "# ========");
}

static void read_comment(sc_named_input *input, sc_span comment)
{
    sc_recording_info *info = &input->info;
    const struct {
        const char *key;
        const char **value;
    } facts[] = {
        {"arch", &info->machine},
        {"os release", &info->os_release},
        {"hostname", &info->host_name},
        {"cpudesc", &info->cpu_description},
    };
    sc_span key;
    sc_span value;
    if (!sc_span_split(sc_span_skip(comment, 1), " : ", &key, &value))
        return;
    key = sc_span_trim(key);
    for (size_t i = 0; i < SC_COUNT(facts); i++)
        if (sc_span_is(key, facts[i].key))
            *facts[i].value = sc_arena_copy_span(&input->texts, value).data;
    if (sc_span_is(key, "cmdline") && !info->command_line.count)
        for (sc_span word; (word = sc_span_next_word(&value)).size;)
            SC_PUSH(&info->command_line, sc_arena_copy_span(&input->texts, word).data);
}

static sc_error *note_heading(sc_named_input *input, const sc_script_heading *heading)
{
    script_reader *reader = input->state;
    if (heading->pid == heading->tid) {
        uint32_t number = sc_map_number(&reader->name_of_process, heading->pid);
        SC_EXTEND(&reader->process_names, number + 1);
        reader->process_names.items[number] = heading->thread_name;
    }
    sc_span event = heading->event;
    if (sc_keys_number(&reader->events, event.data, event.size) < input->info.attrs.count)
        return NULL;
    if (input->info.attrs.count == SC_MOST_NAMED_EVENTS)
        return sc_error_create(SC_ERROR_LIMIT,
                               "there are more than %d events, which is the limit; print fewer",
                               SC_MOST_NAMED_EVENTS);
    sc_attr *attr = sc_named_event_add(input, event.size ? event : sc_span_of("samples"));
    attr->sample_type = heading->has_cpu ? SC_FIELD_CPU : 0;
    attr->is_clock &= heading->has_period; // Otherwise each sample weighs 1.
    return NULL;
}

static sc_error *open_script(sc_named_input *input, sc_span bytes)
{
    script_reader *reader = input->state;
    reader->at = scanner_of(bytes);
    for (scanner at = reader->at; at.kind != LINE_END; advance(&at)) {
        if (at.kind == LINE_COMMENT)
            read_comment(input, at.text);
        else if (at.kind == LINE_HEADING)
            SC_TRY(note_heading(input, &at.heading));
    }
    input->info.arch = sc_arch_of_machine(sc_span_of(input->info.machine));
    reader->is_headless = !input->info.attrs.count;
    return reader->is_headless ? note_heading(input, &no_heading) : NULL;
}

static void start_sample(sc_named_input *input, const sc_script_heading *heading)
{
    const script_reader *reader = input->state;
    sc_named_sample *sample = &input->sample;
    const uint32_t *process = sc_map_find(&reader->name_of_process, heading->pid);
    sample->pid = heading->pid;
    sample->tid = heading->tid;
    sample->cpu = heading->cpu;
    sample->thread_name = heading->thread_name;
    sample->process_name = heading->pid == heading->tid ? heading->thread_name
                           : process                    ? reader->process_names.items[*process]
                                                        : sc_span_of("unknown");
    sample->time_ns = heading->time_ns;
    sample->period = heading->has_period ? heading->period : 1;
    // It is absent only if the file has been rewritten since it was opened.
    if (!sc_keys_find(&reader->events, heading->event.data, heading->event.size, &sample->event))
        sample->event = 0;
}

static void add_frame(sc_named_input *input, sc_span text)
{
    sc_named_frame frame;
    if (!sc_script_frame_parse(text, &frame))
        frame = sc_named_frame_in(sc_span_of(""));
    // perf names no file for an inlined call: it is that of the function which holds it.
    sc_named_frame *frames = input->frames.items;
    for (size_t i = input->frames.count; !frame.is_inlined && i-- && frames[i].is_inlined;)
        if (frames[i].ip == frame.ip)
            frames[i].path = frame.path;
    SC_PUSH(&input->frames, frame);
}

static bool starts_sample(const script_reader *reader)
{
    return reader->at.kind == (reader->is_headless ? LINE_FRAME : LINE_HEADING);
}

static bool ends_sample(const script_reader *reader)
{
    return reader->at.kind == LINE_END ||
           (starts_sample(reader) && (!reader->is_headless || reader->at.follows_blank));
}

// The last line of a text that was cut lacks the file that other frames end with.
static bool is_cut(script_reader *reader)
{
    bool has_file = sc_span_ends_with(reader->at.text, ")");
    reader->names_files |= has_file;
    return reader->names_files && !has_file && !reader->at.lines.rest.size;
}

static void read_chain(sc_named_input *input)
{
    script_reader *reader = input->state;
    scanner *at = &reader->at;
    do {
        if (at->kind == LINE_FRAME && !is_cut(reader))
            add_frame(input, at->text);
        else if (at->kind == LINE_STRAY || at->kind == LINE_FRAME)
            sc_stray_lines_add(&reader->strays, at->lines.number);
        else if (at->kind == LINE_DETAIL && input->frames.count) // With -F srcline.
            input->frames.items[input->frames.count - 1].is_inlined |=
                sc_span_ends_with(at->text, " (inlined)");
        advance(at);
    } while (!ends_sample(reader));
}

static sc_error *next_sample(sc_named_input *input, bool *done)
{
    script_reader *reader = input->state;
    scanner *at = &reader->at;
    for (; at->kind != LINE_END && !starts_sample(reader); advance(at))
        if (at->kind == LINE_STRAY || at->kind == LINE_FRAME)
            sc_stray_lines_add(&reader->strays, at->lines.number);
    *done = at->kind == LINE_END;
    if (*done) {
        sc_stray_lines_report(&reader->strays, input,
                              "part of a sample as `perf script` prints it");
        return NULL;
    }
    sc_script_heading heading = reader->is_headless ? no_heading : at->heading;
    start_sample(input, &heading);
    read_chain(input);
    if (!input->frames.count)
        add_frame(input, heading.frame);
    return NULL;
}

static void deinit_reader(void *state)
{
    script_reader *reader = state;
    sc_keys_deinit(&reader->events);
    sc_map_deinit(&reader->name_of_process);
    SC_ARRAY_DEINIT(&reader->process_names);
}

const sc_named_reader sc_script_reader = {sizeof(script_reader), open_script, next_sample,
                                          deinit_reader};
