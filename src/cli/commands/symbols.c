// scorch symbols: why frames have no name, and the fix.
#include "analysis/events.h"
#include "analysis/unnamed.h"
#include "cli/command.h"
#include "output/unnamed.h"

typedef struct {
    bool all;
} settings;

static const sc_option options[] = {
    {"--all", NULL, SC_FLAG(settings, all), "List every binary, with the file that named it."},
    {0},
};

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    sc_rules rules = sc_rules_of_scripts();
    rules.explains_itself = true;
    sc_profile *profile;
    SC_TRY(sc_call_profile(call, rules, (sc_profile_request){0}, &profile));
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, call->output, &out));
    sc_unnamed unnamed = sc_unnamed_of(profile, sc_events_choose(profile));
    sc_unnamed_write(&unnamed, chosen->all, out);
    sc_unnamed_deinit(&unnamed);
    return NULL;
}

const sc_command sc_command_symbols = {
    .name = "symbols",
    .summary = "Explain why frames have no name, and how to fix it",
    .description = "Lists each binary with unnamed frames, heaviest first: the share of the weight "
                   "affected, the cause, the build id wanted, the paths tried and the fix.",
    .examples =
        (const sc_example[]){
            {"scorch symbols perf.data", "What is unnamed, and why."},
            {"scorch symbols perf.data --symdir out/symbols --all",
             "Which file served each binary."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(settings, 0),
    .run = run,
};
