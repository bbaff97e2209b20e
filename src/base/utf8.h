// Turning recorded bytes into text that is safe to show.
#ifndef SC_BASE_UTF8_H
#define SC_BASE_UTF8_H

#include "base/buffer.h"

#define SC_REPLACEMENT_CHARACTER "\xef\xbf\xbd"

// The size of the character that starts `text`, or 0 if it is not valid UTF-8.
size_t sc_utf8_character_size(sc_span text);
// Appends `text` with U+FFFD for each byte that is not part of a valid character.
void sc_utf8_add(sc_buffer *out, sc_span text);
// Appends `text` with each control character spelled out, as \n or \x1b, so that it stays on one
// line and cannot steer a terminal.
void sc_utf8_add_printable(sc_buffer *out, sc_span text);
// The same, but newlines and tabs stay.
void sc_utf8_add_printable_lines(sc_buffer *out, sc_span text);

#endif
