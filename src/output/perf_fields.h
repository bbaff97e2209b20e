// A sample as `perf script -F` prints it.
#ifndef SC_OUTPUT_PERF_FIELDS_H
#define SC_OUTPUT_PERF_FIELDS_H

#include "base/buffer.h"
#include "recording/info.h"
#include "samples/sample.h"

typedef enum {
    SC_PERF_COMM = 1 << 0,
    SC_PERF_PID = 1 << 1,
    SC_PERF_TID = 1 << 2,
    SC_PERF_CPU = 1 << 3,
    SC_PERF_TIME = 1 << 4,
    SC_PERF_PERIOD = 1 << 5,
    SC_PERF_EVENT = 1 << 6,
    SC_PERF_ADDR = 1 << 7,
    SC_PERF_IP = 1 << 8,
    SC_PERF_SYM = 1 << 9,
    SC_PERF_SYMOFF = 1 << 10,
    SC_PERF_DSO = 1 << 11,
    SC_PERF_SRCLINE = 1 << 12,
} sc_perf_field;

// In the order of their bits.
#define SC_PERF_FIELD_NAMES "comm,pid,tid,cpu,time,period,event,addr,ip,sym,symoff,dso,srcline"

// 0 if there is none of that name.
unsigned sc_perf_field_named(sc_span name);

// Zeroed, it is perf's default, which depends on the event.
typedef struct {
    unsigned added;
    unsigned removed;
    bool shows_ns;
    bool hides_chains;
} sc_perf_choice;

// For the events of one recording.
typedef struct {
    sc_perf_choice choice;
    const sc_recording_info *info;
    const sc_frames *frames;
    int event_width;
} sc_perf_printer;

sc_perf_printer sc_perf_printer_of(sc_perf_choice choice, const sc_recording_info *info,
                                   const sc_frames *frames);
// The frames' detail must be SC_DETAIL_PROCESS. Lacks the newline that ends a sample.
void sc_perf_printer_add(const sc_perf_printer *printer, const sc_sample *sample, sc_buffer *out);

#endif
