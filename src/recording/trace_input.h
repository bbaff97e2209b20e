// Android Studio's traces, which are simpleperf's `report-sample --protobuf`.
#ifndef SC_RECORDING_TRACE_INPUT_H
#define SC_RECORDING_TRACE_INPUT_H

#include "recording/named_reader.h"

bool sc_trace_recognize(sc_span head);
extern const sc_named_reader sc_trace_reader;

#endif
