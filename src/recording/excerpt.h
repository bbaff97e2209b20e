// Cuts a simpleperf recording of the whole system down to the samples of one program.
#ifndef SC_RECORDING_EXCERPT_H
#define SC_RECORDING_EXCERPT_H

#include "base/error.h"

// Replaces the file, unless no sample would be left. Kept are the processes whose name the
// expression matches, and their descendants. Records other than samples stay, as with simpleperf's
// own filters.
SC_MUST_USE sc_error *sc_excerpt_keep_processes(const char *path, const char *pattern);

#endif
