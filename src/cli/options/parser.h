// The one parser of command lines. It takes what simpleperf's and Python's parsers take, except
// abbreviations, which a new flag would break.
#ifndef SC_CLI_OPTIONS_PARSER_H
#define SC_CLI_OPTIONS_PARSER_H

#include "cli/command.h"

// Fills `out` with the command's defaults and then from `words`, which end with NULL and must
// outlive it. Release it even after an error. `wants_help` and `wants_version` are set even if
// another word is wrong.
SC_MUST_USE sc_error *sc_parse(const sc_command *command, const char *const *words, sc_call *out);
void sc_parse_release(sc_call *call);

#endif
