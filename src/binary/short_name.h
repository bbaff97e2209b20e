// Labels for functions, short enough to read at a glance.
#ifndef SC_BINARY_SHORT_NAME_H
#define SC_BINARY_SHORT_NAME_H

#include "base/buffer.h"

// Appends `name` without its return type, template arguments and parameter lists. A name that a
// suffix such as "$3f2a" kept from being demangled is demangled first. What is not the name of a
// function, such as "libc.so[+1a2b]", and a name with the path of a script, are appended as they
// are.
void sc_short_name(sc_span name, sc_buffer *out);

// The size of a leading "operator" and its symbol, or 0.
size_t sc_operator_size(sc_span text);

#endif
