// scorch summary: where the cost went, on one screen.
#include "output/summary/summary.h"
#include "analysis/events.h"
#include "cli/command.h"
#include "output/screen/table.h"

typedef struct {
    bool json;
} settings;

static const sc_option options[] = {
    {"--json", NULL, SC_FLAG(settings, json), "Print the summary as JSON, with whole lists."},
    {0},
};

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    sc_rules rules = sc_rules_of_views();
    rules.samples.times_switches = rules.samples.wakers = true;
    rules.explains_itself = true;
    sc_profile *profile;
    SC_TRY(sc_call_profile(call, rules, (sc_profile_request){0}, &profile));
    uint32_t event = sc_events_choose(profile);
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, call->output, &out));

    sc_summary summary;
    sc_summary_init(&summary, profile, event);
    if (chosen->json)
        sc_summary_add_json(&summary, &out->buffer);
    else
        sc_summary_add_text(&summary, sc_screen_width(sc_call_terminal(call).width), &out->buffer);
    sc_summary_deinit(&summary);
    return NULL;
}

const sc_command sc_command_summary = {
    .name = "summary",
    .summary = "Show on one screen where the time went, and how far to trust it",
    .description = "Lists the busiest threads, the few subtrees that explain most of each, the "
                   "longest waits, the hottest functions and the cost of each library, in at most "
                   "50 lines. 'scorch FILE' does the same.",
    .examples =
        (const sc_example[]){
            {"scorch perf.data", "Sum up a recording."},
            {"scorch summary --focus onDraw --time 2-5", "Only onDraw, in those three seconds."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(settings, .json = false),
    .run = run,
};
