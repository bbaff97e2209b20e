// scorch stackcollapse: folded stacks.
#include "analysis/events.h"
#include "base/file.h"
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

// In other commands and in perf, --pid and --tid choose samples and take ids.
static sc_error *check_operands(const sc_call *call)
{
    const settings *chosen = call->settings;
    const char *id = chosen->style.shows_tid ? "tid" : chosen->style.shows_pid ? "pid" : NULL;
    for (size_t i = 0; id && i < call->operands.count; i++) {
        const char *word = call->operands.items[i];
        if (*word && !word[strspn(word, "0123456789,")] && !sc_file_is_regular(word) &&
            !sc_file_is_folder(word))
            return sc_error_create(SC_ERROR_USAGE,
                                   "%s is no file, and --%s only adds ids to the names; to choose "
                                   "samples, use --include-%s %s",
                                   word, id, id, word);
    }
    return NULL;
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    SC_TRY(check_operands(call));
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
