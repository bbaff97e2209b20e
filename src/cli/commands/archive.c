// scorch archive: a recording with all that it needs on another machine.
#include "collect/archive.h"
#include "cli/command.h"
#include "cli/options/sources.h"

typedef struct {
    const char *folder;
    bool has_source;
    sc_source_options sources;
} settings;

static const sc_option options[] = {
    {"-o --output-file", "DIR", SC_TEXT(settings, folder),
     "The folder to make. It must be new or empty."},
    {"--source", NULL, SC_FLAG(settings, has_source), "Add the source files of the sampled lines."},
    {0},
};

static sc_error *archive(sc_call *call, const char *folder, sc_source_files *sources)
{
    sc_profile *profile;
    SC_TRY(sc_call_profile(call, sc_archive_rules(), (sc_profile_request){0}, &profile));
    return sc_archive_write(profile, sources, folder, &call->log);
}

static sc_error *run(sc_call *call)
{
    const settings *chosen = call->settings;
    if (!chosen->folder || !*chosen->folder || strcmp(chosen->folder, "-") == 0)
        return sc_error_create(SC_ERROR_USAGE, "name the folder to make with -o DIR");
    if (!chosen->has_source && (chosen->sources.folders.count || chosen->sources.rewrites.count))
        return sc_error_create(SC_ERROR_USAGE, "sources are copied only with --source; add it");
    SC_TRY(sc_archive_check_folder(chosen->folder));
    sc_source_files *sources = NULL;
    if (chosen->has_source)
        SC_TRY(sc_source_files_create(&chosen->sources, &sources));
    sc_error *error = archive(call, chosen->folder, sources);
    sc_source_files_destroy(sources);
    return error;
}

const sc_command sc_command_archive = {
    .name = "archive",
    .summary = "Pack a recording with its binaries, for another machine",
    .usage = "[FILE] -o DIR [options]",
    .description = "Makes a folder with the recording and a binary_cache of its sampled binaries, "
                   "debug files, JIT maps and kernel symbols. Every command takes that folder as "
                   "its input, and gives the same names and lines anywhere.",
    .examples =
        (const sc_example[]){
            {"scorch archive -o slow-start", "perf.data and its binaries."},
            {"scorch archive app.data -o slow-start --source", "With the sampled sources."},
            {0},
        },
    .groups =
        (const sc_option_group[]){
            {"Options", options},
            {"Sources", sc_source_search_options, offsetof(settings, sources)},
            {0},
        },
    SC_SETTINGS(settings, 0),
    .run = run,
};
