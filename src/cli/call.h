// One run of a command: what was typed, and the means to read and write.
//
// The call owns all that it hands out, and the lists in the settings. After the command returns, it
// closes the output, prints the error if there is one, and frees everything.
#ifndef SC_CLI_CALL_H
#define SC_CLI_CALL_H

#include "analysis/profile.h"
#include "base/writer.h"
#include "cli/console.h"
#include "cli/options/option.h"

typedef struct sc_command sc_command;

enum { SC_EXIT_SUCCESS, SC_EXIT_FAILURE, SC_EXIT_USAGE, SC_EXIT_REGRESSION };

typedef struct {
    const sc_command *command;
    void *settings; // The command's own struct.
    // A command may change these three before it asks for a session.
    sc_options options;
    sc_text_list inputs;   // Those of -i, then the operands; perf.data if there are none.
    const char *output;    // -o, or NULL.
    bool names_input;      // `inputs` was typed, and is not the default.
    sc_text_list operands; // The words that belong to no flag.
    sc_text_list program;  // What follows `--`, if the command takes a program.
    sc_verbosity verbosity;
    sc_log log;
    int exit_status; // For a run without an error. A command may set SC_EXIT_REGRESSION.

    // The rest is private to the framework.
    const char *off_cpu_word;
    bool wants_help;
    bool wants_version;
    SC_ARRAY(const sc_option *) given;
    SC_ARRAY(sc_text_list *) lists; // Noted while parsing, so that releasing needs no memory.
    sc_text_list files_read;
    sc_console console;
    sc_session *session;
    SC_ARRAY(sc_profile *) profiles;
    sc_writer writer;
    bool is_writing;
} sc_call;

// Whether the option with this name was typed, under any of its names.
bool sc_call_given(const sc_call *call, const char *name);
bool sc_call_given_option(const sc_call *call, const sc_option *option);

// The session for the shared options. The first request creates it; later rules are not looked at.
SC_MUST_USE sc_error *sc_call_session(sc_call *call, sc_rules rules, sc_session **out);
// The sum of the call's inputs.
SC_MUST_USE sc_error *sc_call_profile(sc_call *call, sc_rules rules, sc_profile_request request,
                                      sc_profile **out);
// The sum of other inputs, in the same session.
SC_MUST_USE sc_error *sc_call_profile_of(sc_call *call, const sc_text_list *paths, sc_rules rules,
                                         sc_profile_request request, sc_profile **out);

// Whether part of any input read so far was damaged or skipped.
bool sc_call_saw_damage(const sc_call *call);

// Opens `path`, which is usually `call->output`; NULL is standard output. It refuses a file that
// the call reads. The temporary file is removed if the process is cut short. One output at a time.
// For a terminal, the writer `spells_controls`.
SC_MUST_USE sc_error *sc_call_open_output(sc_call *call, const char *path, sc_writer **out);
// Needed only to write another file, or to use this one. The file takes its place unless `outcome`,
// a write, a regular expression or --strict says otherwise. Returns `outcome`, or else that error.
SC_MUST_USE sc_error *sc_call_close_output(sc_call *call, sc_error *outcome);
// Refuses a file that the call reads, and any perf.data. `sc_call_session` checks -o so.
SC_MUST_USE sc_error *sc_call_check_output(const sc_call *call, const char *path);

// What the call's output (-o, or else standard output) goes to.
sc_terminal sc_call_terminal(const sc_call *call);

#endif
