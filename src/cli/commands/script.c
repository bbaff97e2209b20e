// scorch script: every sample as text.
#include "output/script.h"
#include "cli/command.h"
#include "cli/headers.h"
#include "cli/options/perf_words.h"
#include "cli/paths.h"
#include "recording/format.h"
#include "samples/inputs.h"

typedef struct {
    sc_script_style style;
    bool shows_only_header;
    sc_text_list fields;
    sc_perf_choice perfs;
} settings;

static const sc_option options[] = {
    {"--header", NULL, SC_FLAG(settings, style.shows_header),
     "Start with the recorder's command line, the architecture and the meta info."},
    {"--header-only", NULL, SC_FLAG(settings, shows_only_header),
     "Print what the recording says about itself, and no samples."},
    {"--show-tracing-data", NULL, SC_FLAG(settings, style.shows_trace_fields),
     "Print the fields of tracepoint samples."},
    {0},
};

static const sc_option perf_options[] = {
    {"-F --fields", "FIELD,...", SC_REPEATED(settings, fields),
     "Print these of comm, pid, tid, cpu, time, period, event, addr, ip, sym, symoff, dso and "
     "srcline. +FIELD and -FIELD change perf's default."},
    {"--ns", NULL, SC_FLAG(settings, perfs.shows_ns), "Print times to the nanosecond."},
    {"-G --hide-call-graph", NULL, SC_FLAG(settings, perfs.hides_chains),
     "Print one line for each sample, without its callers."},
    {0},
};

static sc_error *unknown_field(sc_span name)
{
    const sc_perf_word *perfs = sc_perf_word_find("-F", name);
    if (perfs)
        return sc_perf_word_answer(perfs, "field", name);
    if (sc_span_contains(name, ":"))
        return sc_error_create(SC_ERROR_USAGE,
                               "-F: all events get the same fields; leave out the type in '%.*s', "
                               "and choose with --event",
                               SC_SPAN_ARGS(name));
    return sc_error_create(SC_ERROR_USAGE, "-F: '%.*s' is not among " SC_PERF_FIELD_NAMES,
                           SC_SPAN_ARGS(name));
}

// A list with a plain name replaces all that came before it.
static sc_error *choose_fields(sc_span list, sc_perf_choice *choice)
{
    bool has_replaced = false;
    do {
        sc_span word = sc_span_next_field(&list, ',');
        bool removes = sc_span_starts_with(word, "-");
        bool has_sign = removes || sc_span_starts_with(word, "+");
        unsigned field = sc_perf_field_named(sc_span_skip(word, has_sign));
        if (!field)
            return unknown_field(sc_span_skip(word, has_sign));
        if (!has_sign && !has_replaced) {
            choice->added = 0;
            choice->removed = ~0U;
            has_replaced = true;
        }
        choice->added = removes ? choice->added & ~field : choice->added | field;
        choice->removed |= removes ? field : 0;
    } while (list.size);
    return NULL;
}

typedef struct {
    const sc_session *session;
    sc_script_style style;
    sc_writer *writer;
} printing;

static sc_error *print_stream(void *context, sc_stream *stream, sc_input_turn turn SC_UNUSED)
{
    const printing *job = context;
    unsigned fields = job->style.perfs_form ? job->style.perfs_form->added : 0;
    if (fields & SC_PERF_CPU)
        SC_TRY(sc_stream_check_field(stream, SC_FIELD_CPU));
    if (fields & SC_PERF_ADDR)
        SC_TRY(sc_stream_check_field(stream, SC_FIELD_ADDR));
    return sc_script_write(job->session, stream, job->style, job->writer);
}

static sc_error *run(sc_call *call)
{
    settings *chosen = call->settings;
    const char *first = call->operands.count ? call->operands.items[0] : "-";
    const sc_perf_word *verb = sc_perf_word_find("script", sc_span_of(first));
    if (verb && !sc_path_is_meant_as_input(first) && *first != '-')
        return sc_perf_word_answer(verb, "way to run its own scripts", sc_span_of(first));
    if (chosen->shows_only_header)
        return sc_call_print_headers(call);
    for (size_t i = 0; i < chosen->fields.count; i++)
        SC_TRY(choose_fields(sc_span_of(chosen->fields.items[i]), &chosen->perfs));
    if (chosen->fields.count || chosen->perfs.shows_ns || chosen->perfs.hides_chains)
        chosen->style.perfs_form = &chosen->perfs;
    sc_rules rules = sc_rules_of_scripts();
    rules.frames.detail = SC_DETAIL_PROCESS;
    rules.frames.unnamed = SC_UNNAMED_AS_SCRIPT;
    rules.frames.source_lines = chosen->perfs.added & SC_PERF_SRCLINE;
    sc_session *session;
    SC_TRY(sc_call_session(call, rules, &session));
    printing job = {session, chosen->style};
    SC_TRY(sc_call_open_output(call, call->output, &job.writer));
    return sc_inputs_read(session, &call->inputs, &(sc_input_consumer){print_stream, NULL, &job});
}

const sc_command sc_command_script = {
    .name = "script",
    .summary = "Print every sample with its call chain, as perf script does",
    .description =
        "Takes the flags of report_sample.py and prints the same text, which the Firefox "
        "Profiler, FlameScope and stackcollapse-perf.pl read.",
    .examples =
        (const sc_example[]){
            {"scorch script perf.data", "Every sample, with the sampled function first."},
            {"scorch script --header -o samples.txt", "To a file, with facts about the recording."},
            {"scorch script --time 0-10%", "The first tenth of the recording."},
            {"scorch script -F comm,tid,time,ip,sym", "These fields, as perf prints them."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options},
                                        {"In the form of Linux perf", perf_options},
                                        {0}},
    SC_SETTINGS(settings, .shows_only_header = false),
    .run = run,
};
