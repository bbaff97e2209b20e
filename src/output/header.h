// What a recording says about itself, as comment lines.
#ifndef SC_OUTPUT_HEADER_H
#define SC_OUTPUT_HEADER_H

#include "base/buffer.h"
#include "recording/info.h"

// As report_sample.py prints it.
void sc_header_add(const sc_recording_info *info, sc_buffer *out);
// With the machine and the events too, under the keys of `perf report --header-only`.
void sc_header_add_full(const sc_recording_info *info, sc_buffer *out);

#endif
