// A worker's part: gives the samples of a batch their frames.
#ifndef SC_SAMPLES_RESOLVER_H
#define SC_SAMPLES_RESOLVER_H

#include "samples/batch.h"
#include "samples/session.h"
#include "symbols/modules.h"

typedef struct sc_resolver sc_resolver;

// `modules` is NULL for an input whose frames come named.
SC_NEVER_NULL sc_resolver *sc_resolver_create(sc_session *session, const sc_recording_info *info,
                                              sc_modules *modules);
void sc_resolver_destroy(sc_resolver *resolver);

// Fills in the batch's samples from its pending ones. Batches must come in the order of the replay.
void sc_resolver_run(sc_resolver *resolver, sc_batch *batch);

#endif
