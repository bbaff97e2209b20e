// The sampling options, which simpleperf and perf spell nearly alike.
#ifndef SC_COLLECT_SAMPLING_H
#define SC_COLLECT_SAMPLING_H

#include "collect/request.h"
#include "collect/words.h"

// How one recorder says it.
typedef struct {
    const char *frequency;
    const char *const *dwarf;
} sc_dialect;

// Adds all but the duration.
SC_MUST_USE sc_error *sc_sampling_add(sc_words *line, const sc_sampling *sampling,
                                      sc_dialect dialect);

#endif
