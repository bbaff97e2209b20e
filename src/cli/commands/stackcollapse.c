// scorch stackcollapse: folded stacks.
#include "analysis/events.h"
#include "cli/command.h"
#include "output/folded.h"

typedef struct {
    sc_folded_style style;
    bool names_addresses;
    const char *event;
} settings;

static const sc_option options[] = {
    {"--pid", NULL, SC_FLAG(settings, style.shows_pid), "Add the pid to each thread's name."},
    {"--tid", NULL, SC_FLAG(settings, style.shows_tid),
     "Add the pid and the tid to each thread's name."},
    {"--kernel", NULL, SC_FLAG(settings, style.marks_kernel), "Add _[k] to the kernel's frames."},
    {"--jit", NULL, SC_FLAG(settings, style.marks_jit), "Add _[j] to JIT-compiled frames."},
    {"--addrs", NULL, SC_FLAG(settings, names_addresses),
     "Show a frame without a name as FILE[+ADDRESS] instead of unknown."},
    {"--omit-leaf", NULL, SC_FLAG(settings, style.omits_leaf),
     "Leave out the sampled function, as stackcollapse.py does."},
    {"--event-filter", "NAME", SC_TEXT(settings, event), "The same as --event."},
    {0},
};

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    if (chosen->event && *chosen->event)
        SC_PUSH(&call->options.filter.events, chosen->event);
    sc_rules rules = sc_rules_of_scripts();
    if (chosen->names_addresses)
        rules.frames.unnamed = SC_UNNAMED_BY_ADDRESS;
    sc_profile *profile;
    SC_TRY(sc_call_profile(call, rules, (sc_profile_request){0}, &profile));
    uint32_t event = sc_events_choose(profile);
    sc_writer *writer;
    SC_TRY(sc_call_open_output(call, call->output, &writer));
    return sc_folded_write(profile, event, chosen->style, writer);
}

const sc_command sc_command_stackcollapse = {
    .name = "stackcollapse",
    .summary = "Print folded stacks, for flame graph tools",
    .description = "Prints a line for each distinct stack of one event: the thread, the functions "
                   "from the outermost to the sampled one, and the summed period. Takes the flags "
                   "of stackcollapse.py.",
    .examples =
        (const sc_example[]){
            {"scorch stackcollapse perf.data", "A line for each distinct stack."},
            {"scorch stackcollapse --tid --kernel -o out.folded",
             "Keep threads of one name apart, and mark the kernel's frames."},
            {"perf record -g -o - ./app | scorch stackcollapse -i -", "Straight from perf."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(settings, .event = NULL),
    .run = run,
};
