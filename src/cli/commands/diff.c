// scorch diff: what changed between runs, apart from noise.
#include "output/diff/diff.h"
#include "cli/command.h"
#include "cli/options/spell.h"
#include "output/diff/verdict.h"
#include "output/screen/table.h"

typedef struct {
    sc_text_list runs;
    sc_text_list mappings;
    const char *symfs;
} side;

typedef struct {
    side before;
    side after;
    sc_gate_kind gate;
    bool normalize;
    bool json;
    bool markdown;
    unsigned limit;
    double fail_above; // Negative unless it was given.
} settings;

static const sc_option options[] = {
    {"--before", "FILE", SC_INPUTS(settings, before.runs), "Repeated runs of the old program."},
    {"--after", "FILE", SC_INPUTS(settings, after.runs), "Repeated runs of the new program."},
    {"--normalize", NULL, SC_FLAG(settings, normalize),
     "Compare shares of each run, for runs that did different amounts of work."},
    {"--fail-above", "PERCENT", SC_REAL(settings, fail_above),
     "Exit 3 if a function is significantly slower by more than this share of the whole. A damaged "
     "input is refused.",
     .most = 1000000},
    {"--gate", SC_GATE_WORDS, SC_CHOICE(settings, gate),
     "What --fail-above judges: each function's self and total cost (the default), its self cost "
     "alone, or the whole run."},
    {"--before-mapping", "FILE", SC_REPEATED(settings, before.mappings),
     "The old build's ProGuard or R8 mapping.", .is_read = true},
    {"--after-mapping", "FILE", SC_REPEATED(settings, after.mappings), "The new build's.",
     .is_read = true},
    {"--before-symfs", "DIR", SC_TEXT(settings, before.symfs), "As --symfs, for the old build."},
    {"--after-symfs", "DIR", SC_TEXT(settings, after.symfs), "The same for the new build."},
    {"--limit", "N", SC_NUMBER(settings, limit), "Rows in each table: 15 by default, 0 for all."},
    {"--json", NULL, SC_FLAG(settings, json), "Print JSON, with every function."},
    {"--markdown", NULL, SC_FLAG(settings, markdown), "Print Markdown, for a review comment."},
    {0},
};

static bool wants_page(const sc_call *call)
{
    sc_span path = sc_span_of(call->output ? call->output : "");
    return sc_span_ends_with(path, ".html") || sc_span_ends_with(path, ".htm");
}

static sc_error *check_usage(const sc_call *call, settings *chosen)
{
    if (chosen->json + chosen->markdown + wants_page(call) > 1)
        return sc_error_create(SC_ERROR_USAGE,
                               "choose only one of --json, --markdown and -o NAME.html");
    if (sc_call_given(call, "--gate") && chosen->fail_above < 0)
        return sc_error_create(SC_ERROR_USAGE, "--gate needs a limit; add --fail-above PERCENT");
    if (chosen->gate == SC_GATE_WHOLE && chosen->normalize)
        return sc_error_create(SC_ERROR_USAGE, "under --normalize the whole is always 100%%; leave "
                                               "that out, or choose another --gate");
    if (call->names_input && call->inputs.count == 2 && !chosen->before.runs.count &&
        !chosen->after.runs.count) {
        SC_PUSH(&chosen->before.runs, call->inputs.items[0]);
        SC_PUSH(&chosen->after.runs, call->inputs.items[1]);
    } else if (call->names_input || !chosen->before.runs.count || !chosen->after.runs.count) {
        return sc_error_create(SC_ERROR_USAGE, "give two recordings, BEFORE and AFTER, or repeated "
                                               "runs with --before FILE... --after FILE...");
    }
    return NULL;
}

static bool has_own_files(const side *chosen)
{
    return chosen->mappings.count || chosen->symfs;
}

static sc_error *load_side(sc_call *call, const side *own, sc_profile **out)
{
    const settings *chosen = call->settings;
    sc_rules rules = sc_rules_of_views();
    sc_session *session;
    SC_TRY(sc_call_session(call, rules, &session));
    if (has_own_files(&chosen->before) || has_own_files(&chosen->after))
        SC_TRY(sc_session_use_build(session, own->symfs, &own->mappings));
    SC_TRY(sc_call_profile_of(call, &own->runs, rules, (sc_profile_request){.inputs_apart = true},
                              out));
    // What is missing from a recording looks like a speed-up.
    if (chosen->fail_above >= 0 && sc_call_saw_damage(call))
        return sc_error_create(
            SC_ERROR_CORRUPT,
            "--fail-above cannot judge an input that is damaged or missing; record it again");
    return NULL;
}

static void write_page(const sc_call *call, const sc_diff *diff, sc_writer *out)
{
    sc_arena arena = {0};
    sc_spelled_options spelled = sc_options_spell(call, &arena);
    sc_diff_write_page(diff, &spelled, out);
    SC_ARRAY_DEINIT(&spelled);
    sc_arena_deinit(&arena);
}

static sc_error *write_diff(sc_call *call, const sc_diff *diff)
{
    const settings *chosen = call->settings;
    sc_diff_layout layout = {chosen->markdown, sc_screen_width(sc_call_terminal(call).width),
                             chosen->limit ? chosen->limit : SIZE_MAX};
    sc_writer *out;
    SC_TRY(sc_call_open_output(call, call->output, &out));
    if (wants_page(call))
        write_page(call, diff, out);
    else if (chosen->json)
        sc_diff_add_json(diff, &out->buffer);
    else
        sc_diff_add_text(diff, layout, &out->buffer);
    return sc_call_close_output(call, NULL);
}

static void tell_failure(sc_call *call, const sc_diff *diff)
{
    sc_buffer reason = {0};
    sc_diff_add_reason(diff, false, &reason);
    sc_log_message(&call->log, SC_LOG_WARNING, "%s", sc_buffer_text(&reason));
    sc_buffer_deinit(&reason);
    call->exit_status = SC_EXIT_REGRESSION;
}

static sc_error *run(sc_call *call)
{
    settings *chosen = call->settings;
    SC_TRY(check_usage(call, chosen));
    sc_profile *before;
    sc_profile *after;
    SC_TRY(load_side(call, &chosen->before, &before));
    SC_TRY(load_side(call, &chosen->after, &after));

    sc_diff diff;
    SC_TRY(sc_diff_init(&diff, before, after, chosen->normalize,
                        (sc_gate){chosen->gate, chosen->fail_above / 100}));
    sc_error *error = write_diff(call, &diff);
    if (diff.result.fails && (!error || error->code == SC_ERROR_CLOSED))
        tell_failure(call, &diff);
    sc_diff_deinit(&diff);
    return error;
}

const sc_command sc_command_diff = {
    .name = "diff",
    .summary = "Show which functions got slower or faster, apart from noise",
    .usage = "BEFORE AFTER [options]",
    .description =
        "Matches functions by name and library, and lists those whose cost changed by more than "
        "sampling error can explain. With repeated runs, the change must also exceed their "
        "spread.\n"
        "With -o NAME.html it writes a flame graph: red for slower, blue for faster, grey for "
        "noise.",
    .examples =
        (const sc_example[]){
            {"scorch diff old.data new.data", "Compare two recordings."},
            {"scorch diff --before old*.data --after new*.data --fail-above 2",
             "Fail a build on a slowdown of over 2% of the whole."},
            {"scorch diff old.data new.data -o diff.html", "Draw the change."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Options", options}, {0}},
    SC_SETTINGS(settings, .limit = 15, .fail_above = -1),
    .run = run,
};
