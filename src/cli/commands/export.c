// scorch export: files for other tools.
#include "analysis/events.h"
#include "cli/command.h"
#include "output/export/formats.h"

#define FORMAT_WORDS "pprof|firefox|speedscope|android-studio|jsonl|csv"
typedef enum { PPROF, FIREFOX, SPEEDSCOPE, ANDROID_STUDIO, JSON_LINES, CSV } format;

typedef struct {
    format format;
    bool per_sample;
    bool addresses;
    bool plain_types;
    unsigned longest_gap;
} settings;

static const sc_option options[] = {
    {"--format", FORMAT_WORDS, SC_CHOICE(settings, format),
     "The tool to write for. An output whose name ends in .gz is compressed; pprof's always is."},
    {"--samples", NULL, SC_FLAG(settings, per_sample),
     "For jsonl, csv and speedscope: write every sample with its time, not each stack once."},
    {"--addrs", NULL, SC_FLAG(settings, addresses),
     "For jsonl and csv: tell stacks apart by address, and call an unnamed frame by its binary "
     "and address."},
    {"--plain-types", NULL, SC_FLAG(settings, plain_types),
     "For pprof: name the sample types without colons, as Pyroscope and Parca need."},
    {"--remove-gaps", "N", SC_NUMBER(settings, longest_gap),
     "For firefox and android-studio: leave out each run of up to N broken stacks in a thread, "
     "which would tear its flame chart. The default, 0, keeps all."},
    {0},
};

static bool is_table(format chosen)
{
    return chosen == JSON_LINES || chosen == CSV;
}

static bool wants_gzip(const sc_call *call)
{
    const settings *chosen = call->settings;
    return chosen->format == PPROF ||
           (call->output && sc_span_ends_with(sc_span_of(call->output), ".gz"));
}

static sc_error *check_request(const sc_call *call)
{
    const settings *chosen = call->settings;
    if (!sc_call_given(call, "--format"))
        return sc_error_create(SC_ERROR_USAGE, "no format was chosen; add --format " FORMAT_WORDS);
    if (chosen->per_sample && chosen->format == PPROF)
        return sc_error_create(SC_ERROR_USAGE, "pprof's format has no times; leave out --samples, "
                                               "or choose another format");
    if (chosen->plain_types && chosen->format != PPROF)
        return sc_error_create(SC_ERROR_USAGE, "--plain-types is for --format pprof; leave it out");
    if (chosen->longest_gap && chosen->format != FIREFOX && chosen->format != ANDROID_STUDIO)
        return sc_error_create(SC_ERROR_USAGE, "--remove-gaps is for the flame charts of --format "
                                               "firefox and android-studio; leave it out");
    if (chosen->format == ANDROID_STUDIO && call->inputs.count > 1)
        return sc_error_create(SC_ERROR_USAGE, "an Android Studio trace holds one recording; "
                                               "export each by itself");
    if ((wants_gzip(call) || chosen->format == ANDROID_STUDIO) && sc_call_terminal(call).is_tty)
        return sc_error_create(SC_ERROR_USAGE, "this format is not text; name a file with -o");
    return sc_call_check_output(call, call->output);
}

static sc_rules rules_for(const settings *chosen)
{
    sc_rules rules = sc_rules_of_scripts();
    bool by_address = is_table(chosen->format) ? chosen->addresses || chosen->per_sample
                                               : chosen->format == PPROF;
    rules.frames.detail = by_address ? SC_DETAIL_ADDRESS : SC_DETAIL_FUNCTION;
    if (!is_table(chosen->format) || chosen->addresses)
        rules.frames.unnamed = SC_UNNAMED_BY_ADDRESS;
    rules.frames.source_lines = rules.frames.inlined = chosen->format == PPROF;
    if (chosen->format == PPROF) // Which lists a mapping for each.
        rules.frames.jit_files = SC_JIT_IN_RANGES;
    return rules;
}

static sc_error *write_profile(const settings *chosen, const sc_profile *profile, sc_sink *sink)
{
    if (chosen->format == PPROF)
        return sc_export_pprof(profile, chosen->plain_types, sink);
    if (chosen->format == FIREFOX)
        sc_export_firefox(profile, chosen->longest_gap, sink);
    else if (chosen->format == SPEEDSCOPE)
        sc_export_speedscope(profile, sink);
    else if (chosen->format == JSON_LINES)
        sc_export_json_lines(profile, chosen->per_sample, sink);
    else
        sc_export_csv(profile, chosen->per_sample, sink);
    return NULL;
}

static sc_error *open_sink(sc_call *call, sc_sink *sink)
{
    sc_writer *writer;
    SC_TRY(sc_call_open_output(call, call->output, &writer));
    sc_sink_init(sink, writer, wants_gzip(call), call->session->jobs);
    return NULL;
}

static sc_error *export_profile(sc_call *call)
{
    const settings *chosen = call->settings;
    sc_profile_request request = {
        .timeline = chosen->per_sample || chosen->format == FIREFOX,
        .inputs_apart = chosen->per_sample || chosen->format == FIREFOX || is_table(chosen->format),
    };
    sc_profile *profile;
    SC_TRY(sc_call_profile(call, rules_for(chosen), request, &profile));
    sc_events_merge_hybrid(profile);
    sc_sink sink;
    SC_TRY(open_sink(call, &sink));
    sc_error *error = write_profile(chosen, profile, &sink);
    sc_sink_finish(&sink);
    return error;
}

// A trace also has the context switches, which no profile keeps.
static sc_error *export_trace(sc_call *call)
{
    const settings *chosen = call->settings;
    sc_session *session;
    SC_TRY(sc_call_session(call, sc_rules_of_android_studio(), &session));
    sc_stream *stream;
    SC_TRY(sc_stream_open(session, call->inputs.items[0], &stream));
    sc_sink sink;
    sc_error *error = open_sink(call, &sink);
    if (!error) {
        error = sc_export_android_studio(session, stream, chosen->longest_gap, &sink);
        sc_sink_finish(&sink);
    }
    if (!error)
        sc_stream_totals_advise(session, call->inputs.items[0], sc_stream_totals_of(stream));
    sc_stream_close(stream);
    return error;
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    SC_TRY(check_request(call));
    if (chosen->addresses && !is_table(chosen->format))
        sc_log_message(
            &call->log, SC_LOG_WARNING,
            "--addrs is for --format jsonl and csv, and changes nothing here; leave it out");
    return chosen->format == ANDROID_STUDIO ? export_trace(call) : export_profile(call);
}

const sc_command sc_command_export = {
    .name = "export",
    .summary = "Write a file for pprof, Firefox, speedscope, Android Studio or SQL",
    .usage = "--format FORMAT [FILE...] [-o FILE] [options]",
    .examples =
        (const sc_example[]){
            {"scorch export --format pprof perf.data -o profile.pb.gz",
             "For pprof, Perfetto, Pyroscope and Parca."},
            {"scorch export --format firefox perf.data -o profile.json.gz",
             "For profiler.firefox.com."},
            {"scorch export --format android-studio perf.data -o app.trace",
             "For Android Studio's profiler."},
            {"scorch export --format jsonl -i recordings/ -o stacks.jsonl",
             "A row per recording, event, thread and stack, for SQL."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(settings, .format = PPROF),
    .run = run,
};
