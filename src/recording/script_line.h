// The lines of `perf script`, whichever fields were chosen with -F.
#ifndef SC_RECORDING_SCRIPT_LINE_H
#define SC_RECORDING_SCRIPT_LINE_H

#include "recording/named_reader.h"

// Starts the "event" of the lines that options such as --show-mmap-events add.
#define SC_SCRIPT_SIDE_BAND "PERF_RECORD_"

// "COMM PID/TID [CPU] TIME: PERIOD EVENT: ...". Each part is optional, and empty or 0 if absent.
typedef struct {
    sc_span thread_name;
    sc_span event;
    sc_span frame; // Without a call chain, the sampled frame ends the line.
    uint64_t time_ns;
    uint64_t period;
    uint32_t pid; // The tid, if the line has one id.
    uint32_t tid;
    uint32_t cpu;
    bool has_ids;
    bool has_cpu;
    bool has_time;
    bool has_period;
} sc_script_heading;

// `line` must have its indentation: perf's widths tell a period from a tid, and an address from
// a name.
sc_script_heading sc_script_heading_parse(sc_span line);

// "ADDRESS SYMBOL+0xOFFSET (FILE)", of which only the address is needed.
bool sc_script_frame_parse(sc_span text, sc_named_frame *out);
// Whether the line starts as perf starts a frame of a call chain: a tab, and a padded address.
bool sc_script_is_chain_line(sc_span line);

#endif
