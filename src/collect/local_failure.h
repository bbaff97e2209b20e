// Why perf cannot record. Linux only.
#ifndef SC_COLLECT_LOCAL_FAILURE_H
#define SC_COLLECT_LOCAL_FAILURE_H

#include "base/words.h"
#include "collect/request.h"

// Fails if one of the target's ids names nothing.
SC_MUST_USE sc_error *sc_local_check_running(const sc_target *target);

// perf shares the program's streams and so is told to be quiet. This runs it again, with the same
// `options`, to hear what it says.
SC_NEVER_NULL sc_error *sc_local_explain_failure(const sc_target *target, sc_words *options);

#endif
