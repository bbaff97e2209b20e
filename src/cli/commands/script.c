// scorch script: every sample as text.
#include "output/script.h"
#include "cli/command.h"
#include "samples/inputs.h"

static const sc_option options[] = {
    {"--header", NULL, SC_FLAG(sc_script_style, shows_header),
     "Start with the recorder's command line, the architecture and the meta info."},
    {"--show-tracing-data", NULL, SC_FLAG(sc_script_style, shows_trace_fields),
     "Print the fields of tracepoint samples."},
    {0},
};

typedef struct {
    const sc_session *session;
    sc_script_style style;
    sc_writer *writer;
} printing;

static sc_error *print_stream(void *context, sc_stream *stream, sc_input_turn turn SC_UNUSED)
{
    const printing *job = context;
    return sc_script_write(job->session, stream, job->style, job->writer);
}

static sc_error *run(sc_call *call)
{
    sc_rules rules = sc_rules_of_scripts();
    rules.frames.detail = SC_DETAIL_PROCESS;
    rules.frames.unnamed = SC_UNNAMED_AS_SCRIPT;
    sc_session *session;
    SC_TRY(sc_call_session(call, rules, &session));
    printing job = {session, *(const sc_script_style *)call->settings};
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
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(sc_script_style, 0),
    .run = run,
};
