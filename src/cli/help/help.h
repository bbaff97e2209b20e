// The text of --help.
#ifndef SC_CLI_HELP_HELP_H
#define SC_CLI_HELP_HELP_H

#include "cli/options/option_set.h"

// The program as a whole, described like a command that cannot be run.
extern const sc_command sc_overview;

// `width` is the terminal's, or 0.
void sc_help_add(sc_buffer *out, const sc_command *command, unsigned width);

// What follows "scorch" in the command's usage line.
void sc_help_add_usage(sc_buffer *out, const sc_command *command);
// An option's names and value, as "-i, --record-file FILE...".
void sc_help_add_synopsis(sc_buffer *out, const sc_option_entry *entry);

#endif
