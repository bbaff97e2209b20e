// scorch flamegraph: one offline page, or a picture.

#include "analysis/events.h"
#include "analysis/source/warnings.h"
#include "base/file.h"
#include "base/workers.h"
#include "cli/browser.h"
#include "cli/command.h"
#include "cli/options/sources.h"
#include "cli/options/spell.h"
#include "cli/record/record_first.h"
#include "output/flame/page.h"
#include "output/flame/svg.h"
#include "platform/files.h"
#include "platform/text.h"

typedef enum { STYLE_NEW, STYLE_OLD } inferno_style;

typedef struct {
    const char *path;
    sc_flame_style style;
    inferno_style inferno_style;
    bool no_browser;
    bool embeds_source;
    sc_source_options sources;
    sc_recorder_settings recorder;
} settings;

static const sc_option options[] = {
    {"-o --report-path --output-file", "FILE", SC_TEXT(settings, path),
     "Write here, not to report.html. A name that ends in .svg gives a static picture."},
    {"--title", "TEXT", SC_TEXT(settings, style.title), "The heading."},
    {"-c --color", SC_FLAME_COLOR_WORDS, SC_CHOICE(settings, style.colors),
     "Colour boxes by kind of code (the default), by share, by library or by name."},
    {"-w --svg-width", "PIXELS", SC_NUMBER(settings, style.width),
     "The width. By default a page fills its window, and a picture has 1200.", .least = 100,
     .most = 100000},
    {"--one-flamegraph", NULL, SC_FLAG(settings, style.one_graph),
     "Draw all threads together, not a graph for each."},
    {"--min-callchain-percentage", "PERCENT", SC_REAL(settings, style.min_percent),
     "Merge the boxes with less of the width than this into one. The default is 0.01.",
     .most = 100},
    {"--max-callchain-depth", "N", SC_NUMBER(settings, style.max_depth),
     "Draw at most this many frames of a stack.", .least = 1},
    {"--style", "new|old", SC_CHOICE(settings, inferno_style),
     "With old, put the main thread first and weigh by the number of samples."},
    {"--source", NULL, SC_FLAG(settings, embeds_source),
     "Put the annotated source of the hot functions in the page, shown when one is selected."},
    {"--embedded-flamegraph", NULL, SC_FLAG(settings, style.embedded),
     "Write a hidden element, flamegraph_id, for another page to show and to start with "
     "flamegraphInit()."},
    {"--no-browser", NULL, SC_FLAG(settings, no_browser),
     "Do not open the result. It is only ever opened from a terminal."},
    {0},
};

static bool is_picture(const settings *chosen)
{
    const char *extension = strrchr(chosen->path, '.');
    return extension && sc_os_compare_any_case(extension, ".svg") == 0;
}

// Before anything is recorded, so that a mistake costs no time.
static sc_error *check_request(const sc_call *call)
{
    const settings *chosen = call->settings;
    if (is_picture(chosen) && (chosen->style.embedded || chosen->embeds_source))
        return sc_error_create(SC_ERROR_USAGE,
                               "%s is for a page, but -o names a picture; end the name in .html",
                               chosen->embeds_source ? "--source" : "--embedded-flamegraph");
    return sc_call_check_output(call, chosen->path);
}

static sc_rules rules_for(const settings *chosen)
{
    sc_rules rules = sc_rules_of_views();
    rules.frames.unnamed = SC_UNNAMED_BY_ADDRESS;
    rules.samples.times_switches = true;
    if (chosen->embeds_source)
        rules.frames.detail = SC_DETAIL_ADDRESS;
    return rules;
}

static void note_on_page(void *heading, sc_log_level level, const char *message)
{
    (void)level;
    sc_buffer_add_text(sc_flame_heading_add_notice(heading, "caveat"), message);
}

// Whoever gets the page must hear of an edited source too.
static void list_sources(const sc_flame *flame, sc_source_files *files, sc_listings *sources,
                         sc_flame_heading *heading)
{
    sc_listings_init(sources, flame->profile, flame->first_event, files,
                     (sc_listing_request){.needs_source = true});
    sc_listings_warn(sources, flame->profile->session->log);
    sc_listings_warn(sources, &(sc_log){note_on_page, .context = heading});
}

typedef struct {
    sc_summary *summary;
    const sc_flame *flame;
    sc_flame_data data;
} groundwork;

static void lay_groundwork(void *context, size_t part, unsigned thread SC_UNUSED)
{
    groundwork *work = context;
    if (part == 0)
        sc_summary_finish(work->summary);
    else
        work->data = sc_flame_data_of(work->flame);
}

// The summary is only begun: a page's data is made while it is finished.
static void write_flame(const sc_call *call, sc_summary *summary, sc_source_files *files,
                        sc_writer *out)
{
    const settings *chosen = call->settings;
    sc_flame_style style = chosen->style;
    style.main_thread_first = chosen->inferno_style == STYLE_OLD;
    sc_flame flame = sc_flame_of_summary(summary, chosen->inferno_style == STYLE_OLD);
    groundwork work = {summary, &flame};
    sc_parallel_for(summary->profile->session->jobs, is_picture(chosen) ? 1 : 2, lay_groundwork,
                    &work);
    sc_arena arena = {0};
    flame.command = (sc_flame_command){call->inputs, sc_options_spell(call, &arena)};
    if (chosen->inferno_style == STYLE_OLD)
        SC_PUSH(&flame.command.options, (sc_spelled_option){"--style", "old", true});
    sc_flame_heading heading = {0};
    sc_flame_heading_describe(&heading, &flame);
    sc_listings sources = {0};
    if (chosen->embeds_source)
        list_sources(&flame, files, &sources, &heading);
    if (is_picture(chosen))
        sc_flame_svg_write(&flame, &heading, &style, out);
    else
        sc_flame_page_write(&flame, &work.data, &heading, &style,
                            chosen->embeds_source ? &sources : NULL, out);
    sc_flame_data_deinit(&work.data);
    sc_listings_deinit(&sources);
    sc_flame_heading_deinit(&heading);
    sc_flame_deinit(&flame);
    sc_arena_deinit(&arena);
}

static void present(const sc_call *call)
{
    const settings *chosen = call->settings;
    if (!sc_terminal_of(SC_STANDARD_OUTPUT).is_tty || strcmp(chosen->path, "-") == 0 ||
        !sc_file_is_regular(chosen->path))
        return;
    sc_log_message(&call->log, SC_LOG_NOTE, "wrote %s", chosen->path);
    if (!chosen->no_browser && !chosen->style.embedded)
        sc_browser_open(chosen->path, &call->log);
}

static sc_error *draw(sc_call *call, sc_source_files *files)
{
    settings *chosen = call->settings;
    SC_TRY(sc_record_if_asked(call, &chosen->recorder));

    sc_profile *profile;
    sc_profile_request request = {.timeline = !is_picture(chosen),
                                  .inputs_apart = !is_picture(chosen)};
    SC_TRY(sc_call_profile(call, rules_for(chosen), request, &profile));
    if (is_picture(chosen))
        sc_events_choose(profile); // A picture has no switch, so say what it leaves out.
    else
        sc_events_merge_hybrid(profile);

    sc_writer *out;
    SC_TRY(sc_call_open_output(call, chosen->path, &out));
    sc_summary summary;
    sc_summary_begin(&summary, profile, sc_events_default(profile));
    write_flame(call, &summary, files, out);
    sc_summary_deinit(&summary);
    SC_TRY(sc_call_close_output(call, NULL));
    present(call);
    return NULL;
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    call->output = chosen->path;
    SC_TRY(check_request(call));
    sc_source_files *files;
    SC_TRY(sc_source_files_create(&chosen->sources, &files));
    sc_error *error = draw(call, files);
    sc_source_files_destroy(files);
    return error;
}

const sc_command sc_command_flamegraph = {
    .name = "flamegraph",
    .summary = "Write a flame graph: one offline page, or a picture",
    .usage = "[FILE... | TARGET | -- PROGRAM...] [-o FILE] [options]",
    .description = "Reads recordings or folded stacks. Given a target, it records that first.",
    .examples =
        (const sc_example[]){
            {"scorch flamegraph perf.data", "Write report.html and open it."},
            {"scorch flamegraph -p com.example.app -t 5", "Record an Android app for 5 s first."},
            {"scorch flamegraph -- ./app", "Record a program on this machine first."},
            {"scorch flamegraph perf.data --one-flamegraph -o cpu.svg", "A picture for a bug."},
            {0},
        },
    .groups =
        (const sc_option_group[]){
            {"Options", options},
            {"Finding sources", sc_source_search_options, offsetof(settings, sources)},
            {"Recording first", sc_record_first_options, offsetof(settings, recorder)},
            {"What to record", sc_recorder_options, offsetof(settings, recorder)},
            {0},
        },
    SC_SETTINGS(settings, .path = "report.html",
                .style = {.title = "Flame graph", .min_percent = SC_FLAME_USUAL_MIN_PERCENT}),
    .takes_program = true,
    .run = run,
};
