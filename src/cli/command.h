// A command is a constant description, in cli/commands/NAME.c:
//
//     static sc_error *run(sc_call *call)
//     {
//         const settings *chosen = call->settings;
//         sc_profile *profile;
//         SC_TRY(sc_call_profile(call, sc_rules_of_scripts(), (sc_profile_request){0}, &profile));
//         sc_writer *out;
//         SC_TRY(sc_call_open_output(call, call->output, &out));
//         ...
//     }
//
//     const sc_command sc_command_NAME = {
//         .name = "NAME",
//         .summary = "Print what the command prints",
//         .examples = (const sc_example[]){{"scorch NAME perf.data", "The usual case."}, {0}},
//         .groups = (const sc_option_group[]){{"Options", options}, {0}},
//         SC_SETTINGS(settings, .max_stack = 100),
//         .run = run,
//     };
#ifndef SC_CLI_COMMAND_H
#define SC_CLI_COMMAND_H

#include "cli/call.h"
#include "cli/options/option.h"

typedef struct {
    const char *line;
    const char *purpose;
} sc_example;

struct sc_command {
    const char *name;
    const char *summary;        // One line, with no full stop.
    const char *usage;          // What follows the name; NULL for "[FILE...] [options]".
    const char *description;    // Optional. Paragraphs are separated by "\n".
    const sc_example *examples; // Ends with {0}.
    // Ends with {0}. A name used here hides the same name among the shared options.
    const sc_option_group *groups;
    const void *defaults; // These two are set by SC_SETTINGS.
    size_t settings_size;
    bool reads_no_samples; // Of the shared options it takes only --help, --version and --log.
    bool takes_program;    // What follows `--` is a program to run, not more files.
    sc_error *(*run)(sc_call *call);
};

// The struct that the command's tables fill, and its initial values (at least a 0).
#define SC_SETTINGS(type, ...) .defaults = &(const type){__VA_ARGS__}, .settings_size = sizeof(type)

extern const sc_command sc_command_annotate, sc_command_archive, sc_command_browse, sc_command_diff,
    sc_command_export, sc_command_flamegraph, sc_command_help, sc_command_record, sc_command_report,
    sc_command_script, sc_command_stackcollapse, sc_command_summary, sc_command_symbols;

#endif
