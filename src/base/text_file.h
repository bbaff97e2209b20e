// From a text file as it was saved to its text: it may be compressed, and it may be UTF-16 with a
// byte order mark, as PowerShell writes. Anything else is taken as it is.
#ifndef SC_BASE_TEXT_FILE_H
#define SC_BASE_TEXT_FILE_H

#include "base/buffer.h"
#include "base/error.h"

// Reads a file that the user named into an empty buffer. Errors start with `path`.
SC_MUST_USE sc_error *sc_text_file_read(const char *path, sc_buffer *out);
// The same for a path that came from a recording: it must be a regular file.
SC_MUST_USE sc_error *sc_text_file_read_regular(const char *path, sc_buffer *out);
// Replaces a file's bytes with its text.
SC_MUST_USE sc_error *sc_text_file_decode(sc_buffer *bytes);

bool sc_is_utf16(sc_span head);
// Appends as UTF-8 what passes `sc_is_utf16`.
SC_MUST_USE sc_error *sc_utf16_decode(sc_span bytes, sc_buffer *out);

#endif
