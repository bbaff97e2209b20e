// The serial pass for a trace or folded stacks: offers each of their samples to the selection.
#ifndef SC_SAMPLES_REPLAY_NAMED_REPLAY_H
#define SC_SAMPLES_REPLAY_NAMED_REPLAY_H

#include "recording/named_input.h"
#include "samples/replay/selection.h"

typedef struct {
    sc_named_input *input;
    sc_selection *selection;
    sc_map number_of_tid;
} sc_named_replay;

void sc_named_replay_deinit(sc_named_replay *replay);

// Goes on until the selection's batch is full or the samples end.
SC_MUST_USE sc_error *sc_named_replay_advance(sc_named_replay *replay, bool *out_ended);

#endif
