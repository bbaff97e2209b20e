// Telling a recording from the other files that people give by mistake.
#ifndef SC_RECORDING_FILE_KIND_H
#define SC_RECORDING_FILE_KIND_H

#include "base/error.h"
#include "base/span.h"

// `head` is the start of a file. A recording whose header was never written counts as one.
bool sc_file_is_recording(sc_span head);

// Names what the file is instead, and what to do about it.
SC_NEVER_NULL sc_error *sc_file_kind_error(sc_span head);

#endif
