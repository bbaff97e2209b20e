// Folded stacks: lines of "outermost;...;sampled COUNT".
#ifndef SC_RECORDING_FOLDED_INPUT_H
#define SC_RECORDING_FOLDED_INPUT_H

#include "recording/named_reader.h"

bool sc_folded_recognize(sc_span head);
// The decimals that the counts under this event of folded stacks keep; -1 for any other name.
int sc_folded_event_decimals(const char *event);

extern const sc_named_reader sc_folded_reader;

#endif
