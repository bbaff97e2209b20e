// scorch browse: every view of a profile or a diff, in the terminal.
#include "analysis/events.h"
#include "binary/disassembly.h"
#include "cli/browse/terminal.h"
#include "cli/browse/view_command.h"
#include "cli/browse/view_options.h"
#include "cli/options/sources.h"

typedef struct {
    sc_text_list before;
    sc_text_list after;
    bool normalize;
    sc_view_options view;
    sc_source_options sources;
    const char *ndk;
} settings;

static const sc_option options[] = {
    {"--before", "FILE", SC_INPUTS(settings, before), "Browse a diff: runs of the old program."},
    {"--after", "FILE", SC_INPUTS(settings, after), "Runs of the new program."},
    {"--normalize", NULL, SC_FLAG(settings, normalize), "In a diff, compare shares of each run."},
    {"--ndk-path", "DIR", SC_TEXT(settings, ndk),
     "Use this NDK's llvm-objdump for instructions, and not llvm-objdump or objdump from PATH."},
    {0},
};

static sc_error *check_usage(const sc_call *call, const settings *chosen)
{
    if ((chosen->before.count || chosen->after.count || chosen->normalize) &&
        (call->names_input || !chosen->before.count || !chosen->after.count))
        return sc_error_create(SC_ERROR_USAGE,
                               "to browse a diff, give --before FILE... --after FILE... alone");
    if (call->output)
        return sc_error_create(SC_ERROR_USAGE, "-o: browse writes no file; use 'scorch summary'");
    return sc_view_options_check(&chosen->view);
}

// With the rules of `diff` or of `summary`, so that the numbers are theirs.
static sc_error *load(sc_call *call, const settings *chosen, sc_subject *subject)
{
    bool is_diff = chosen->before.count > 0;
    sc_rules rules = sc_rules_of_views();
    rules.samples.times_switches = rules.samples.wakers = rules.explains_itself = !is_diff;
    sc_profile_request request = {.timeline = !is_diff, .inputs_apart = is_diff};
    *subject = (sc_subject){.normalizes = chosen->normalize,
                            .paths = is_diff ? &chosen->after : &call->inputs,
                            .sources = &chosen->sources,
                            .ndk = chosen->ndk};
    if (is_diff) {
        SC_TRY(sc_call_profile_of(call, &chosen->before, rules, request,
                                  &subject->profiles[SC_BEFORE]));
        sc_events_merge_hybrid(subject->profiles[SC_BEFORE]);
    }
    SC_TRY(sc_call_profile_of(call, subject->paths, rules, request, &subject->profiles[SC_NOW]));
    sc_events_merge_hybrid(subject->profiles[SC_NOW]);
    return NULL;
}

static void tell_of_other_events(sc_browser *browser)
{
    const sc_profile *profile = browser->subject->profiles[SC_NOW];
    for (uint32_t i = 0; i < profile->events.count; i++)
        if (i != browser->place.lens->narrowing.event && profile->events.items[i].samples &&
            !profile->events.items[i].is_hidden)
            sc_browser_say(browser, " There are other events too: E chooses, and ? lists the keys");
}

static sc_error *browse(sc_call *call, const settings *chosen, sc_browser *browser)
{

    SC_TRY(sc_view_options_apply(&chosen->view, call, browser));
    tell_of_other_events(browser);
    sc_console_end_progress(&call->console);
    SC_TRY(sc_browse_on_terminal(browser, sc_call_terminal(call).has_color));
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, NULL, &out));
    if (browser->prints_command)
        sc_view_command_add(browser, call, &out->buffer);
    SC_TRY(sc_call_close_output(call, NULL));
    if (browser->workshop.annotating.is_busy) // It cannot be called off, and may take long.
        _Exit(SC_EXIT_SUCCESS);
    return NULL;
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    SC_TRY(check_usage(call, chosen));
    sc_screen_size size;
    SC_TRY(sc_browse_check_terminal(&size));
    sc_disassembler_check_ndk(chosen->ndk, &call->log);
    sc_subject subject;
    SC_TRY(load(call, chosen, &subject));
    sc_log log = call->log;
    call->log = (sc_log){0}; // Reading has said its piece, and more would land on the screen.
    sc_browser browser;
    sc_browser_init(&browser, &subject);
    browser.columns = size.width;
    browser.rows = size.height;
    sc_error *error = browse(call, chosen, &browser);
    sc_browser_deinit(&browser);
    call->log = log;
    return error;
}

const sc_command sc_command_browse = {
    .name = "browse",
    .summary = "Explore a profile or a diff in the terminal",
    .description = "Opens at the summary. The keys 1 to 7 lead to the call tree, top down and "
                   "inverted, the functions with their callers, a flame graph, the waits, and "
                   "annotated source and instructions. Enter goes deeper, Backspace goes back, ? "
                   "lists the keys, and q leaves.",
    .examples =
        (const sc_example[]){
            {"scorch browse perf.data", "Browse a recording."},
            {"scorch browse --view flame --comm RenderThread", "Open at one thread's flame graph."},
            {"scorch browse --before old.data --after new.data", "Browse a diff."},
            {0},
        },
    .groups =
        (const sc_option_group[]){
            {"Options", options},
            {"Where to open", sc_view_option_table, offsetof(settings, view)},
            {"Finding sources", sc_source_search_options, offsetof(settings, sources)},
            {0},
        },
    SC_SETTINGS(settings, .normalize = false),
    .run = run,
};
