// Questions about the paths on a command line.
#ifndef SC_CLI_PATHS_H
#define SC_CLI_PATHS_H

#include "base/compiler.h"

// Whether the word names something that samples can be read from. A pipe is never read.
bool sc_path_is_recording(const char *path);
// For a word that could also be a function: whether it exists and is no program, or else has the
// name of an input or starts with a folder.
bool sc_path_is_meant_as_input(const char *word);
// By its content, also when compressed: the one kind of input that no command can make again.
bool sc_path_is_perf_data(const char *path);

// Whether writing `output` would destroy `input`, or a recording in the folder `input`. An input of
// "-" is standard input.
bool sc_path_would_replace(const char *output, const char *input);

#endif
