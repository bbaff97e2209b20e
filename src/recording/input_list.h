// From the paths that a user gives to the inputs that they stand for.
#ifndef SC_RECORDING_INPUT_LIST_H
#define SC_RECORDING_INPUT_LIST_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/log.h"

// A zeroed list is empty.
typedef struct {
    sc_text_list paths;
    sc_arena arena;
} sc_inputs;

// Adds the paths, with each folder replaced by the inputs in and below it, in byte order, but for
// files that the list has anyway. A folder with none is an error.
SC_MUST_USE sc_error *sc_inputs_expand(const sc_text_list *paths, const sc_log *log,
                                       sc_inputs *out);
void sc_inputs_deinit(sc_inputs *inputs);

// The file that an input is read from, to be freed: the path itself, or a folder's only recording.
SC_MUST_USE sc_error *sc_input_main_file(const char *path, char **out);
// The kallsyms that `perf record --kcore` keeps beside that file, to be freed; or NULL.
char *sc_input_kallsyms_file(const char *main_file);

// Whether the path is a recording or a trace by its content. A pipe is never read.
bool sc_input_is_recording(const char *path);

#endif
