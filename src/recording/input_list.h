// From the paths that a user gives to the inputs that they stand for.
#ifndef SC_RECORDING_INPUT_LIST_H
#define SC_RECORDING_INPUT_LIST_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

// A zeroed list is empty.
typedef struct {
    sc_text_list paths;
    sc_arena arena;
} sc_inputs;

// Adds the paths, with each folder replaced by the recordings in and below it, in byte order. A
// folder with none is an error. That of `perf record --threads` is itself one recording.
SC_MUST_USE sc_error *sc_inputs_expand(const sc_text_list *paths, sc_inputs *out);
void sc_inputs_deinit(sc_inputs *inputs);

// Whether the path is a recording or a trace by its content. A pipe is never read.
bool sc_input_is_recording(const char *path);

// The file that starts an input, to be freed: the path itself unless it is such a folder.
SC_NEVER_NULL char *sc_input_main_file(const char *path);

#endif
