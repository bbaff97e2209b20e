// The formats that can be an input: one table, in input_format.c.
#ifndef SC_RECORDING_INPUT_FORMAT_H
#define SC_RECORDING_INPUT_FORMAT_H

#include "recording/named_reader.h"
#include "recording/source.h"

typedef struct {
    const char *plural;    // For messages.
    const char *extension; // A file named so is meant as an input, whatever it holds.
    size_t head_size;      // What `recognize` must see, if the input is that long.
    bool (*recognize)(sc_span head);
    bool has_signature; // Others are text, which in a folder is known by its extension.
    // Both are NULL for perf.data: recording.h reads its records, and its header says who made it.
    const sc_recorder *recorder;
    const sc_named_reader *named_reader;
} sc_input_format;

// These give NULL if no format fits. `head` is a whole input, or SC_INPUT_HEAD_SIZE bytes.
const sc_input_format *sc_input_format_of_head(sc_span head);
const sc_input_format *sc_input_format_of_name(const char *path);
const sc_input_format *sc_input_format_of_signature(const char *path); // Never reads a pipe.

// Undoes gzip, zstd and UTF-16 first. Otherwise it reads no more than it must, as a pipe may be
// slow. The error says what the input is instead.
SC_MUST_USE sc_error *sc_input_format_of_source(sc_source *source, const sc_input_format **out);

#endif
