// Reading an input whose frames come named, whatever its format.
#ifndef SC_RECORDING_NAMED_INPUT_H
#define SC_RECORDING_NAMED_INPUT_H

#include "recording/input_format.h"

// The arguments must outlive the input. Errors and messages start with `path`.
SC_MUST_USE sc_error *sc_named_input_open(const sc_input_format *format, const char *path,
                                          sc_span bytes, const sc_log *log, sc_named_input **out);
void sc_named_input_close(sc_named_input *input);

const sc_recording_info *sc_named_input_info(const sc_named_input *input);
// Complete once the last sample has been read.
sc_named_losses sc_named_input_losses(const sc_named_input *input);

// Yields NULL at the end. The sample lasts until the next call.
SC_MUST_USE sc_error *sc_named_input_next(sc_named_input *input, const sc_named_sample **out);

#endif
