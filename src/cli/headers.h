// --header-only, for the commands that have it.
#ifndef SC_CLI_HEADERS_H
#define SC_CLI_HEADERS_H

#include "cli/call.h"

// Prints what each input says about itself, and reads no sample.
SC_MUST_USE sc_error *sc_call_print_headers(sc_call *call);

#endif
