// scorch annotate: cost by source line and by instruction.
#include "analysis/events.h"
#include "analysis/source/code_lines.h"
#include "analysis/source/warnings.h"
#include "cli/command.h"
#include "cli/guard.h"
#include "cli/options/sources.h"
#include "cli/paths.h"
#include "output/annotate/grid.h"
#include "output/annotate/listing.h"
#include "output/annotate/margin.h"
#include "output/annotate/own_folder.h"
#include "output/annotate/rankings.h"
#include "output/annotate/summary.h"
#include "output/screen/cells.h"

enum { STYLE_NEW, STYLE_OLD };
enum { FUNCTIONS_TO_DISASSEMBLE = 3 }; // When none is named.

typedef struct {
    sc_source_options sources;
    sc_text_list binaries;
    sc_text_list thread_names;
    sc_text_list symbols;
    const char *folder;
    const char *ndk;
    unsigned style;
    unsigned table_width;
    bool raw_period;
    bool shows_instructions;
} settings;

static const sc_option options[] = {
    {"-o --output-dir --output-file", "DIR", SC_TEXT(settings, folder),
     "Write here, and not to annotated_files; - prints the summary alone. Only the files of an "
     "earlier run are replaced."},
    {"--symbol", "PATTERN", SC_REPEATED(settings, symbols),
     "Print the source of the matching functions, and write no files unless -o is given."},
    {"--asm", NULL, SC_FLAG(settings, shows_instructions),
     "Print instructions among the source lines: those of --symbol, or of the three hottest "
     "functions."},
    {"--ndk-path", "DIR", SC_TEXT(settings, ndk),
     "Use this NDK's llvm-objdump for --asm, and not llvm-objdump or objdump from PATH."},
    {"--dso", "PATH", SC_LIST(settings, binaries),
     "Count only the frames in these binaries, named as in the summary."},
    {"--comm", "NAME", SC_LIST(settings, thread_names),
     "Keep the threads whose name contains a match of a regular expression; with --style old, "
     "those with exactly these names."},
    {"--raw-period", NULL, SC_FLAG(settings, raw_period), "Show event counts, and not shares."},
    {"--summary-width", "N", SC_NUMBER(settings, table_width),
     "Wrap the tables of the summary at this width, or not at all if it is 0. The default is 80."},
    {"--style", "new|old", SC_CHOICE(settings, style),
     "Write as today's annotate.py does, which is the default, or as that of 2017 to 2021."},
    {0},
};

// What a run works with.
typedef struct {
    sc_call *call;
    const settings *chosen;
    sc_source_files *files;
    sc_patterns symbols;
    char *disassembler;
    sc_profile *profile;
    uint32_t event;
    sc_writer *out;
} job;

static bool shows_listings(const job *work)
{
    return work->symbols.count || work->chosen->shows_instructions;
}

static sc_annotate_screen screen_of(const job *work, uint64_t whole)
{
    const settings *chosen = work->chosen;
    sc_annotate_style style = {chosen->style == STYLE_OLD, chosen->raw_period, chosen->table_width,
                               whole};
    return (sc_annotate_screen){style, sc_call_terminal(work->call).has_color, &work->out->buffer};
}

static sc_error *write_folder(const job *work, const char *path, const sc_source_costs *costs,
                              const sc_annotate_screen *screen)
{
    sc_writer writer = {0};
    sc_own_folder folder = {path, &writer};
    sc_annotate_add_summary(costs, &screen->style, sc_own_folder_add(&folder, "summary"));
    for (size_t i = 0; i < costs->files.count; i++) {
        const sc_file_costs *file = &costs->files.items[i];
        if (file->source->is_readable)
            sc_annotate_add_source(file, &screen->style,
                                   sc_own_folder_add(&folder, file->source->path));
    }
    sc_guard_watch(&writer);
    sc_error *error = sc_own_folder_write(&folder);
    sc_guard_watch(work->out);
    size_t count = folder.contents.count - 1;
    if (!error)
        sc_buffer_printf(screen->out, "Wrote the summary and %zu annotated source%s to %s\n", count,
                         sc_plural(count), path);
    sc_own_folder_deinit(&folder);
    return error;
}

static sc_error *annotate_files(const job *work)
{
    const settings *chosen = work->chosen;
    const char *path = chosen->folder ? chosen->folder : "annotated_files";
    sc_source_costs costs;
    sc_source_costs_init(&costs, work->profile, work->event, work->files, &chosen->binaries);
    sc_source_costs_warn(&costs, &work->call->log);
    if (!costs.binaries.count && chosen->binaries.count)
        sc_log_message(&work->call->log, SC_LOG_WARNING,
                       "no sample is in a binary that --dso names; give whole paths, as 'scorch "
                       "report --sort dso' prints them");
    sc_annotate_screen screen = screen_of(work, costs.weight);
    sc_error *error = NULL;
    if (strcmp(path, "-") == 0)
        sc_annotate_add_summary(&costs, &screen.style, screen.out);
    else if (!(error = write_folder(work, path, &costs, &screen)) && !shows_listings(work))
        sc_annotate_show_rankings(&screen, &costs);
    sc_source_costs_deinit(&costs);
    return error;
}

static void print_listing(const job *work, const sc_annotate_screen *screen,
                          const sc_listing *listing)
{
    sc_disassembly code = {0};
    sc_error *error =
        work->disassembler ? sc_listing_disassemble(listing, work->disassembler, &code) : NULL;
    if (error)
        sc_log_message(&work->call->log, SC_LOG_WARNING, "%s", error->message);
    if (work->disassembler && !error)
        sc_annotate_show_instructions(screen, listing, &code, work->profile->session, work->files);
    else
        sc_annotate_show_source(screen, listing);
    sc_error_destroy(error);
    sc_disassembly_deinit(&code);
}

static sc_error *print_listings(const job *work)
{
    sc_listing_request request = {.binaries = &work->chosen->binaries};
    if (work->symbols.count)
        request.names = &work->symbols;
    else
        request.most = FUNCTIONS_TO_DISASSEMBLE;
    sc_listings listings;
    sc_listings_init(&listings, work->profile, work->event, work->files, request);
    sc_listings_warn(&listings, &work->call->log);
    sc_annotate_screen screen = screen_of(work, listings.weight);
    sc_error *error = sc_patterns_check(&work->symbols);
    if (listings.list.count)
        sc_patterns_warn(&work->symbols, &work->call->log, "--symbol", "function");
    if (!error && !listings.list.count && !(error = sc_patterns_blame(&work->symbols, "--symbol")))
        error =
            sc_error_create(SC_ERROR_UNSUPPORTED,
                            "no sampled function matches; 'scorch report --children' lists them");
    for (size_t i = 0; i < listings.list.count && !error; i++) {
        sc_buffer_repeat(screen.out, '\n', i > 0);
        print_listing(work, &screen, &listings.list.items[i]);
        sc_writer_drain(work->out);
        error = sc_writer_check(work->out);
    }
    sc_listings_deinit(&listings);
    return error;
}

static sc_error *load_profile(job *work)
{
    const settings *chosen = work->chosen;
    sc_options *shared = &work->call->options;
    sc_text_list *thread_names = chosen->style == STYLE_OLD ? &shared->filter.exact_thread_names
                                                            : &shared->filter.include_thread_names;
    for (size_t i = 0; i < chosen->thread_names.count; i++)
        SC_PUSH(thread_names, chosen->thread_names.items[i]);
    sc_rules rules = sc_rules_of_scripts();
    rules.frames.detail = SC_DETAIL_ADDRESS;
    SC_TRY(sc_call_profile(work->call, rules, (sc_profile_request){.inputs_apart = true},
                           &work->profile));
    work->event = sc_events_choose(work->profile);
    return NULL;
}

// As in `perf annotate FUNCTION`. The call's inputs are those of -i, and then its operands.
static void take_functions(job *work)
{
    sc_call *call = work->call;
    call->inputs.count = call->names_input ? call->inputs.count - call->operands.count : 0;
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *word = call->operands.items[i];
        if (sc_path_is_meant_as_input(word))
            SC_PUSH(&call->inputs, word);
        else
            sc_patterns_add_name(&work->symbols, word);
    }
    if (!call->inputs.count)
        SC_PUSH(&call->inputs, "perf.data");
}

// perf's -s names a function.
static sc_error *check_source_folders(const sc_text_list *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        if (!sc_path_is_meant_as_input(folders->items[i]))
            return sc_error_create(SC_ERROR_SYSTEM,
                                   "%s: cannot search for sources, as there is no such folder; "
                                   "check the path, or to print a "
                                   "function of that name, leave out -s",
                                   folders->items[i]);
    return NULL;
}

static sc_error *annotate(job *work)
{
    const settings *chosen = work->chosen;
    if (chosen->table_width && chosen->table_width < SC_NARROWEST_GRID)
        return sc_error_create(SC_ERROR_USAGE,
                               "--summary-width: give at least %d, or 0 for no limit",
                               SC_NARROWEST_GRID);
    if (chosen->folder && !*chosen->folder)
        return sc_error_create(SC_ERROR_USAGE, "-o: the name of the folder is empty");
    sc_patterns_add_all(&work->symbols, &chosen->symbols);
    take_functions(work);
    SC_TRY(check_source_folders(&chosen->sources.folders));
    SC_TRY(sc_source_files_create(&chosen->sources, &work->files));
    if (chosen->shows_instructions) {
        sc_disassembler_check_ndk(chosen->ndk, &work->call->log);
        SC_TRY(sc_disassembler_find(chosen->ndk, &work->disassembler));
    }
    SC_TRY(load_profile(work));
    SC_TRY(sc_call_open_output(work->call, NULL, &work->out));
    if (sc_call_terminal(work->call).has_color) // The screen spells out all but its own colours.
        work->out->spells_controls = false;
    if (chosen->folder || !shows_listings(work))
        SC_TRY(annotate_files(work));
    return shows_listings(work) ? print_listings(work) : NULL;
}

static sc_error *run(sc_call *call)
{
    job work = {call, call->settings};
    sc_error *error = annotate(&work);
    free(work.disassembler);
    sc_patterns_deinit(&work.symbols);
    sc_source_files_destroy(work.files);
    return error;
}

const sc_command sc_command_annotate = {
    .name = "annotate",
    .summary = "Show the cost of each source line or instruction",
    .usage = "[FILE...] [FUNCTION...] [options]",
    .description = "Writes copies of the sources, with the cost of each line beside it, and a "
                   "summary to annotated_files, and prints the hottest lines. Lines come from the "
                   "debug information of the binaries, so build with -g; or from an APK, a jitdump "
                   "or a Go binary's own table.",
    .examples =
        (const sc_example[]){
            {"scorch annotate -s src", "Annotate the sources under src."},
            {"scorch annotate main", "Print the function of this name."},
            {"scorch annotate --symbol parse", "Print the functions with 'parse' in their names."},
            {"scorch annotate --symbol parse --asm", "The same, instruction by instruction."},
            {0},
        },
    .groups =
        (const sc_option_group[]){
            {"Options", options},
            {"Finding sources", sc_source_search_options, offsetof(settings, sources)},
            {0},
        },
    SC_SETTINGS(settings, .table_width = 80),
    .run = run,
};
