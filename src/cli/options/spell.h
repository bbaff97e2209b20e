// From parsed options back to a command line.
#ifndef SC_CLI_OPTIONS_SPELL_H
#define SC_CLI_OPTIONS_SPELL_H

#include "cli/call.h"
#include "output/spelled_options.h"

// The shared options in force that choose, shape or name samples, each under its first name. The
// caller frees the list; its texts are the call's or the arena's.
sc_spelled_options sc_options_spell(const sc_call *call, sc_arena *arena);

#endif
