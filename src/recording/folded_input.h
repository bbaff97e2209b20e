// Folded stacks: lines of "outermost;...;sampled COUNT".
#ifndef SC_RECORDING_FOLDED_INPUT_H
#define SC_RECORDING_FOLDED_INPUT_H

#include "recording/named_reader.h"

bool sc_folded_recognize(sc_span head);
extern const sc_named_reader sc_folded_reader;

#endif
