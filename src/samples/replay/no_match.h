// Says what a recording holds when the filters have left nothing of it.
#ifndef SC_SAMPLES_REPLAY_NO_MATCH_H
#define SC_SAMPLES_REPLAY_NO_MATCH_H

#include "samples/replay/selection.h"

// Call it after the last sample. It is silent if any was delivered.
void sc_no_match_explain(const sc_selection *selection);

#endif
