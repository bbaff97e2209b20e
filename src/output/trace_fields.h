// A tracepoint's fields, spelled as report_sample.py spells them: in Python's way.
#ifndef SC_OUTPUT_TRACE_FIELDS_H
#define SC_OUTPUT_TRACE_FIELDS_H

#include "base/buffer.h"
#include "recording/info.h"

// Leaves out the fields that `raw` is too short for.
void sc_trace_fields_add(sc_buffer *out, const sc_trace_format *format, sc_span raw);

#endif
