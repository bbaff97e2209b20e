// The perf-PID.map files in which runtimes name their generated code: lines of "START SIZE name".
#ifndef SC_BINARY_PERF_MAP_H
#define SC_BINARY_PERF_MAP_H

#include "base/error.h"
#include "binary/named_code.h"

// Passes on every good line, in order; a later one may reuse the addresses of an earlier one.
// The error names the first line that could not be understood, and the rest still holds.
SC_MUST_USE sc_error *sc_perf_map_parse(sc_span text, sc_named_code_sink sink);

#endif
