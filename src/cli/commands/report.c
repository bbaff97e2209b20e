// scorch report: ranked tables and call graphs.
#include "output/report/report.h"
#include "analysis/events.h"
#include "analysis/report/row_filters.h"
#include "cli/command.h"
#include "cli/headers.h"
#include "cli/options/graph_form.h"
#include "cli/options/perf_words.h"
#include "output/callers.h"
#include "output/screen/table.h"
#include "output/stretches.h"

typedef struct {
    const char *sort;
    sc_switch adds_callers;
    const char *graph_form; // NULL without -g.
    bool shows_only_header;
    bool reads_branches;
    bool hides_addresses;
    bool is_csv;
    bool is_json;
    const char *csv_separator;
    sc_report_style style;
    sc_text_list thread_names;
    sc_text_list binaries;
    sc_text_list symbols;
    sc_text_list callers;
    sc_text_list longest;
} settings;

static const sc_option view_options[] = {
    {"--callers", "PATTERN", SC_REPEATED(settings, callers),
     "Instead of the table, show the callers and callees of the matching functions on one screen."},
    {"--longest", "PATTERN", SC_REPEATED(settings, longest),
     "Instead of the table, list the longest stretches in which a thread stayed inside a matching "
     "function, with their time on and off the CPU."},
    {"--header-only", NULL, SC_FLAG(settings, shows_only_header),
     "Instead of the table, print what the recording says about itself."},
    {"--json", NULL, SC_FLAG(settings, is_json), "Print the report as JSON."},
    {0},
};

static const sc_option table_options[] = {
    {"-s --sort", "KEY,...", SC_TEXT(settings, sort),
     "What tells rows apart: comm, pid, tid, cpu, dso, symbol, vaddr_in_file, srcfile, srcline, "
     "and with -b "
     "dso_from, dso_to, symbol_from, symbol_to. The default is comm,pid,tid,dso,symbol."},
    {"--children", NULL, SC_SWITCH(settings, adds_callers),
     "Also count each sample for its callers, and rank by that total. -g does by default."},
    {"-n", NULL, SC_FLAG(settings, style.shows_samples),
     "Add a column with the number of samples."},
    {"--raw-period", NULL, SC_FLAG(settings, style.shows_raw_periods),
     "Print periods instead of percentages."},
    {"--print-event-count", NULL, SC_FLAG(settings, style.shows_event_counts),
     "Add columns with the count of the event, and of any added counters."},
    {"--percent-limit", "PERCENT", SC_REAL(settings, style.least_row_percent),
     "Leave out rows, and branches of graphs, with a smaller share than this."},
    {"-b", NULL, SC_FLAG(settings, reads_branches),
     "Rank the branches of a recording made with -b, instead of its samples."},
    {"--no-show-ip", NULL, SC_FLAG(settings, hides_addresses),
     "Show a frame without a name as unknown instead of FILE[+ADDRESS]."},
    {"--csv", NULL, SC_FLAG(settings, is_csv), "Print the rows as comma-separated values."},
    {"--csv-separator", "TEXT", SC_TEXT(settings, csv_separator), "What --csv puts between cells."},
    {0},
};

static const sc_option graph_options[] = {
    {"-g --call-graph", "caller|callee|none|graph|fractal", SC_MAYBE_TEXT(settings, graph_form),
     "Print a call graph under each row: what it calls (caller, the default), or what calls it "
     "(callee). Takes perf's forms too, as graph,0.5,caller.",
     .takes = sc_graph_form_starts},
    {"--full-callgraph", NULL, SC_FLAG(settings, style.shows_every_graph),
     "Also print the graphs that are part of another row's."},
    {"--max-stack", "N", SC_NUMBER(settings, style.limits.most_depth),
     "Print graphs only to this many levels of branching."},
    {0},
};

static const sc_option filter_options[] = {
    {"--comms", "NAME,...", SC_REPEATED(settings, thread_names), "Keep the rows of these threads."},
    {"--dsos", "PATH,...", SC_REPEATED(settings, binaries),
     "Keep the rows of these binaries, by path or base name."},
    {"--symbols", "NAME;...", SC_REPEATED(settings, symbols),
     "Keep the rows of these functions, by full or short name."},
    {0},
};

static void add_names(const sc_text_list *lists, const char *separator, sc_keys *set)
{
    for (size_t i = 0; i < lists->count; i++) {
        sc_span rest = sc_span_of(lists->items[i]);
        for (sc_span name; sc_span_split(rest, separator, &name, &rest);)
            sc_keys_number(set, name.data, name.size);
        sc_keys_number(set, rest.data, rest.size);
    }
}

static sc_error *add_sort_key(sc_span word, bool has_branches, sc_sort_keys *keys)
{
    const sc_perf_word *perfs = sc_perf_word_find("--sort", word);
    if (!perfs || perfs->fate == SC_PERF_SAME)
        return sc_sort_keys_add(perfs ? sc_span_of(perfs->text) : word, has_branches, keys);
    return perfs->fate == SC_PERF_NEEDLESS ? NULL : sc_perf_word_answer(perfs, "sort key", word);
}

static sc_error *choose_graphs(const settings *chosen, sc_row_request *request,
                               sc_report_style *style)
{
    sc_graph_form form = {.is_none = true};
    if (chosen->graph_form)
        SC_TRY(sc_graph_form_parse(chosen->graph_form, &form));
    request->keeps_paths = !form.is_none;
    request->adds_callers =
        chosen->adds_callers ? chosen->adds_callers == SC_SWITCH_ON : chosen->graph_form != NULL;
    request->starts_at_leaf =
        form.starts_at_leaf ? form.starts_at_leaf == SC_SWITCH_ON : !request->adds_callers;
    style->shows_shares_of_whole = form.is_of_whole;
    style->limits.least_percent =
        SC_MAX(style->least_row_percent, form.is_of_whole ? 0 : form.least_percent);
    style->limits.least_percent_of_whole = form.is_of_whole ? form.least_percent : 0;
    return NULL;
}

static sc_error *make_request(const sc_call *call, sc_row_request *request)
{
    settings *chosen = call->settings;
    if (chosen->is_csv && chosen->is_json)
        return sc_error_create(SC_ERROR_USAGE, "--csv and --json are two formats; give one");
    SC_TRY(choose_graphs(chosen, request, &chosen->style));
    add_names(&chosen->thread_names, ",", &request->thread_names);
    add_names(&chosen->binaries, ",", &request->binaries);
    add_names(&chosen->symbols, ";", &request->symbols);
    sc_span rest = sc_span_of(chosen->sort);
    for (sc_span word; sc_span_split(rest, ",", &word, &rest);)
        SC_TRY(add_sort_key(word, chosen->reads_branches, &request->keys));
    return add_sort_key(rest, chosen->reads_branches, &request->keys);
}

static sc_rules rules_for(const settings *chosen, const sc_row_request *request)
{
    sc_rules rules = sc_rules_of_report();
    rules.chains.leaf_only = !request->adds_callers && !request->keeps_paths;
    rules.samples.branches = chosen->reads_branches;
    if (chosen->hides_addresses)
        rules.frames.unnamed = SC_UNNAMED_UNKNOWN;
    rules.samples.counters = chosen->style.shows_event_counts;
    rules.frames.source_lines = sc_sort_keys_contain(&request->keys, SC_KEY_SOURCE_LINE) ||
                                sc_sort_keys_contain(&request->keys, SC_KEY_SOURCE_FILE);
    if (sc_sort_keys_contain(&request->keys, SC_KEY_VADDR))
        rules.frames.detail = SC_DETAIL_ADDRESS;
    return rules;
}

static sc_error *print_report(sc_call *call, const sc_row_request *request)
{
    const settings *chosen = call->settings;
    sc_profile *profile;
    sc_profile_request parts = {.cpus_apart = sc_sort_keys_contain(&request->keys, SC_KEY_CPU)};
    SC_TRY(sc_call_profile(call, rules_for(chosen, request), parts, &profile));
    sc_writer *writer;
    SC_TRY(sc_call_open_output(call, call->output, &writer));
    sc_rows *rows = sc_rows_create(profile, request);
    sc_row_filters_explain(profile, request, rows);
    sc_report report = {profile, request, rows, chosen->style};
    report.style.csv_separator = chosen->is_csv ? chosen->csv_separator : NULL;
    sc_error *error = chosen->is_json ? sc_report_write_json(&report, writer)
                                      : sc_report_write_text(&report, writer);
    sc_rows_destroy(rows, profile->events.count);
    return error;
}

// The last, which is the long one.
static const char *name_of(const sc_option *option)
{
    const char *space = strrchr(option->names, ' ');
    return space ? space + 1 : option->names;
}

static sc_error *check_view_usage(const sc_call *call, const char *view)
{
    const sc_option *const tables[] = {table_options, graph_options, filter_options};
    for (size_t i = 0; i < SC_COUNT(tables); i++) {
        for (const sc_option *option = tables[i]; option->names; option++)
            if (sc_call_given_option(call, option))
                return sc_error_create(SC_ERROR_USAGE,
                                       "%s is about the table, which %s replaces; leave one out",
                                       name_of(option), view);
    }
    return NULL;
}

static sc_error *run_callers(sc_call *call)
{
    SC_TRY(check_view_usage(call, "--callers"));
    const settings *chosen = call->settings;
    sc_rules rules = sc_rules_of_report();
    // Or the interpreter would be every Java method's only neighbour.
    rules.chains.show_art_frames = false;
    rules.frames.merge_jit = true;
    sc_profile *profile;
    SC_TRY(sc_call_profile(call, rules, (sc_profile_request){0}, &profile));
    sc_writer *writer;
    SC_TRY(sc_call_open_output(call, call->output, &writer));

    sc_callers callers;
    sc_error *error =
        sc_callers_init(&callers, profile, sc_events_choose(profile), &chosen->callers);
    if (!error && chosen->is_json)
        sc_callers_add_json(&callers, &writer->buffer);
    else if (!error)
        sc_callers_add_text(&callers, sc_screen_width(sc_call_terminal(call).width),
                            &writer->buffer);
    sc_callers_deinit(&callers);
    return error;
}

static sc_error *run_longest(sc_call *call)
{
    SC_TRY(check_view_usage(call, "--longest"));
    const settings *chosen = call->settings;
    if (chosen->callers.count)
        return sc_error_create(SC_ERROR_USAGE, "--callers and --longest are two views; give one");
    sc_rules rules = sc_rules_of_views();
    rules.samples.times_switches = true;
    sc_profile *profile;
    sc_profile_request request = {.timeline = true, .inputs_apart = true};
    SC_TRY(sc_call_profile(call, rules, request, &profile));
    sc_writer *writer;
    SC_TRY(sc_call_open_output(call, call->output, &writer));

    sc_stretches stretches;
    SC_TRY(sc_stretches_init(&stretches, profile, sc_events_choose(profile), &chosen->longest));
    if (chosen->is_json)
        sc_stretches_add_json(&stretches, &writer->buffer);
    else
        sc_stretches_add_text(&stretches, sc_screen_width(sc_call_terminal(call).width),
                              &writer->buffer);
    sc_stretches_deinit(&stretches);
    return NULL;
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    if (chosen->shows_only_header && (chosen->is_json || chosen->is_csv))
        return sc_error_create(SC_ERROR_USAGE,
                               "--header-only prints text; leave out --json and --csv");
    if (chosen->shows_only_header)
        return sc_call_print_headers(call);
    if (chosen->longest.count)
        return run_longest(call);
    if (chosen->callers.count)
        return run_callers(call);
    sc_row_request request = {0};
    sc_error *error = make_request(call, &request);
    if (!error)
        error = print_report(call, &request);
    sc_row_request_deinit(&request);
    return error;
}

const sc_command sc_command_report = {
    .name = "report",
    .summary = "Rank functions, libraries or threads by cost, with call graphs",
    .description = "Takes the flags of `simpleperf report` and prints the same tables. perf's "
                   "spellings, such as --stdio and -s sym, are taken too.",
    .examples =
        (const sc_example[]){
            {"scorch report perf.data", "Where the samples were taken."},
            {"scorch report --children --sort dso,symbol", "Each function with all that it calls."},
            {"scorch report -g --percent-limit 5", "Call graphs, without the small branches."},
            {"scorch report --callers malloc", "Who calls a function, and what it calls."},
            {"scorch report --longest Choreographer.doFrame", "An app's slowest frames."},
            {"scorch report --csv -o report.csv", "For a spreadsheet."},
            {0},
        },
    .groups = (const sc_option_group[]){{"Views", view_options},
                                        {"Table", table_options},
                                        {"Call graphs", graph_options},
                                        {"Row filters", filter_options},
                                        {0}},
    SC_SETTINGS(settings, .sort = "comm,pid,tid,dso,symbol", .csv_separator = ",",
                .style.limits.most_depth = UINT32_MAX),
    .run = run,
};
