// The commands, in the order that help lists them.
#ifndef SC_CLI_COMMAND_LIST_H
#define SC_CLI_COMMAND_LIST_H

#include "cli/command.h"

extern const sc_command *const sc_commands[]; // Ends with NULL.

// An unknown name is a usage error that suggests the nearest.
SC_MUST_USE sc_error *sc_command_find(const char *name, const sc_command **out);

#endif
