// Loads symbols ahead of need, in the time that a worker would spend waiting for another's.
//
// Which are loaded depends on timing, so nothing may show it: they are never downloaded, and no
// warning is given until a name is needed.
#ifndef SC_SYMBOLS_PRELOADS_H
#define SC_SYMBOLS_PRELOADS_H

#include "symbols/modules.h"

typedef struct sc_preloads sc_preloads;

SC_NEVER_NULL sc_preloads *sc_preloads_create(void);
void sc_preloads_destroy(sc_preloads *preloads);

// Lists the modules that have been mapped since the last call. For the thread that replays, once it
// has met a sample.
void sc_preloads_list(sc_preloads *preloads, const sc_modules *modules);
// An sc_pastime on the preloads, for any thread: loads the symbols of the next listed module.
bool sc_preloads_run(void *context);

#endif
