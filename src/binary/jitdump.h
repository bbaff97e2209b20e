// The jit-PID.dump files in which runtimes log the code that they generate and move.
#ifndef SC_BINARY_JITDUMP_H
#define SC_BINARY_JITDUMP_H

#include "base/error.h"
#include "binary/named_code.h"

// Passes on each load and move, in order, with its time on the monotonic clock; the time is 0 if
// the runtime logged a processor's counter instead. The error gives the offset of a damaged record,
// and what came before it still holds.
SC_MUST_USE sc_error *sc_jitdump_parse(sc_span bytes, sc_named_code_sink sink);

#endif
