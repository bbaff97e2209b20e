// Manual pages, in the man(7) language.
#ifndef SC_CLI_HELP_MANUAL_H
#define SC_CLI_HELP_MANUAL_H

#include "cli/command.h"

// "scorch-report", or "scorch" for the overview; to be freed.
SC_NEVER_NULL char *sc_manual_name(const sc_command *command);
void sc_manual_add(sc_buffer *out, const sc_command *command);

#endif
