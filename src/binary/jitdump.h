// The jit-PID.dump files in which runtimes log the code that they generate and move.
#ifndef SC_BINARY_JITDUMP_H
#define SC_BINARY_JITDUMP_H

#include "base/error.h"
#include "binary/jit_code.h"

// Fills an empty list with each load and move, in order. The error gives the offset of a damaged
// record, and what came before it still holds.
SC_MUST_USE sc_error *sc_jitdump_parse(sc_span bytes, sc_jit_codes *out);

#endif
