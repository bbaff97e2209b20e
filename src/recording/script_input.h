// The text of `perf script`, report_sample.py and `scorch script`.
#ifndef SC_RECORDING_SCRIPT_INPUT_H
#define SC_RECORDING_SCRIPT_INPUT_H

#include "recording/named_reader.h"

bool sc_script_recognize(sc_span head);
extern const sc_named_reader sc_script_reader;

#endif
