// Completion scripts for shells.
#ifndef SC_CLI_HELP_COMPLETION_H
#define SC_CLI_HELP_COMPLETION_H

#include "base/buffer.h"

void sc_completion_add_bash(sc_buffer *out);
void sc_completion_add_zsh(sc_buffer *out);

#endif
