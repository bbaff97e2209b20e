// perf record's options, chosen by what this machine permits. Linux only.
#ifndef SC_COLLECT_LOCAL_OPTIONS_H
#define SC_COLLECT_LOCAL_OPTIONS_H

#include "base/subprocess.h"
#include "base/words.h"
#include "collect/request.h"

// Adds "perf record" and all that follows but the output and the workload. Says what the user will
// not get.
SC_MUST_USE sc_error *sc_local_add_options(sc_words *line, const sc_collect_request *request);

// Finishes a command line of perf record's so that it records next to nothing, and runs it.
SC_MUST_USE sc_error *sc_local_rehearse(sc_words *line, sc_subprocess *out);

#endif
