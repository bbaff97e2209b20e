// The one loop that reads several inputs.
#ifndef SC_SAMPLES_INPUTS_H
#define SC_SAMPLES_INPUTS_H

#include "samples/stream.h"

typedef struct {
    unsigned jobs; // For this input.
    unsigned slot; // Below sc_pipeline_slots(session->jobs): for state that goes on to `keep`.
    bool is_only;  // There is no other input.
} sc_input_turn;

typedef struct {
    // Reads a stream to its end.
    sc_error *(*read)(void *context, sc_stream *stream, sc_input_turn turn);
    // Optional. With it, several inputs may be read at a time, and it is called for each that was
    // read, in order. An error skips that input.
    sc_error *(*keep)(void *context, sc_input_turn turn);
    void *context;
} sc_input_consumer;

// Reads what the paths stand for (recording/input_list.h). Among several, an input that cannot be
// opened or read is reported and skipped, and it is an error only if all were. Any other error of
// `read`, such as a failed write, ends all.
SC_MUST_USE sc_error *sc_inputs_read(sc_session *session, const sc_text_list *paths,
                                     const sc_input_consumer *consumer);

#endif
