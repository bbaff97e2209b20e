// The readers behind recording/named_input.h, and the state that they share with it.
#ifndef SC_RECORDING_NAMED_FORMATS_H
#define SC_RECORDING_NAMED_FORMATS_H

#include "base/arena.h"
#include "base/lines.h"
#include "recording/named_input.h"

typedef struct sc_trace_reader sc_trace_reader;

struct sc_named_input {
    sc_recording_info info;
    sc_arena texts; // Those of `info`.
    const sc_log *log;
    sc_named_losses losses;
    sc_named_sample sample;
    SC_ARRAY(sc_named_frame) frames;
    uint64_t total_period;
    sc_trace_reader *trace; // NULL for folded stacks.
    sc_lines folded_lines;
};

// Each `_next` fills in `sample` and `frames`, which start out empty, or sets `*done`.

bool sc_folded_recognize(sc_span head);
void sc_folded_open(sc_named_input *input, sc_span text);
SC_MUST_USE sc_error *sc_folded_next(sc_named_input *input, bool *done);

bool sc_trace_recognize(sc_span head);
SC_MUST_USE sc_error *sc_trace_open(sc_named_input *input, sc_span bytes);
void sc_trace_next(sc_named_input *input, bool *done);
void sc_trace_reader_destroy(sc_trace_reader *reader);

#endif
