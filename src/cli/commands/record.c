// scorch record: a recording, from an Android device or this machine.
#include "base/file.h"
#include "cli/command.h"
#include "cli/record/recorder.h"

typedef struct {
    sc_recorder_settings recorder;
    bool binaries_only;
} settings;

static const sc_option options[] = {
    {"-o --perf-data-path --record-file --output", "FILE", SC_TEXT(settings, recorder.path),
     "The recording. The default is perf.data. An older one is replaced only on success."},
    {"-i", "FILE", SC_TEXT(settings, recorder.path), "The recording for --binaries-only."},
    // Not among the recorder's options: to flamegraph it is a filter.
    {"--event", "EVENT", SC_REPEATED(settings, recorder.request.sampling.events), "As -e."},
    {"--binaries-only", NULL, SC_FLAG(settings, binaries_only),
     "Record nothing, but fill the binary_cache of an existing recording."},
    {0},
};

static const sc_sampling_defaults app_profiler_defaults = {.event = "task-clock:u",
                                                           .frequency = 1000,
                                                           .call_graph = SC_CALL_GRAPH_DWARF,
                                                           .duration_s = 10};

static sc_error *fill_cache(sc_call *call, sc_recorder_settings *recorder)
{
    if (call->operands.count + !!recorder->path > 1)
        return sc_error_create(SC_ERROR_USAGE, "--binaries-only takes one recording");
    if (!recorder->path)
        recorder->path = call->inputs.items[0];
    if (!sc_file_is_regular(recorder->path))
        return sc_error_create(SC_ERROR_SYSTEM, "%s: no such recording; name one with -i",
                               recorder->path);
    return sc_recorder_fetch_binaries(call, recorder);
}

static sc_error *run(sc_call *call)
{
    settings *chosen = call->settings;
    if (chosen->binaries_only)
        return fill_cache(call, &chosen->recorder);
    if (sc_call_given(call, "-i"))
        return sc_error_create(SC_ERROR_USAGE, "-i is for --binaries-only; to record, use -o");
    if (call->operands.count)
        return sc_error_create(SC_ERROR_USAGE,
                               "%s: put -- before a program to record, or -p before an app",
                               call->operands.items[0]);
    return sc_recorder_run(call, &chosen->recorder, app_profiler_defaults);
}

const sc_command sc_command_record = {
    .name = "record",
    .summary = "Record an app on an Android device, or a program on this machine",
    .usage = "[options] [-- PROGRAM [ARGUMENT...]]",
    .description =
        "On a device, it runs simpleperf through adb, pulls the recording, and gathers the sampled "
        "binaries in a binary_cache folder beside it. On this machine, it runs perf record.\n"
        "Ctrl-C ends the recording early and keeps it. adbd is restarted only if the target needs "
        "root and there is no su.",
    .examples =
        (const sc_example[]){
            {"scorch record -p com.example.app", "Ten seconds of an app."},
            {"scorch record -p com.example.app --launch -t 5", "Its start-up."},
            {"scorch record -- ./app --input big.txt", "A program on this machine."},
            {"scorch record --off-cpu -- ./app", "Its waits too."},
            {"scorch record --local --pid 1234 -t 30", "A process on this machine."},
            {"scorch record --binaries-only -lib app/build", "Unstripped libraries for perf.data."},
            {0},
        },
    .groups =
        (const sc_option_group[]){
            {"Files", options},
            {"Recording", sc_recorder_options, offsetof(settings, recorder)},
            {0},
        },
    SC_SETTINGS(settings, .binaries_only = false),
    .reads_no_samples = true,
    .takes_program = true,
    .run = run,
};
