// Names without the parts that change from one build of the same source to the next.
#ifndef SC_BINARY_STABLE_NAME_H
#define SC_BINARY_STABLE_NAME_H

#include "base/buffer.h"
#include "base/regex.h"

// Any thread may use it.
typedef struct {
    sc_regex *in_function;
    sc_regex *in_library;
} sc_unstable_parts;

sc_unstable_parts sc_unstable_parts_compile(void);
void sc_unstable_parts_deinit(sc_unstable_parts *parts);

// Each appends to `out`. A library is given by its file name.
void sc_stable_function_name(const sc_unstable_parts *parts, sc_span name, sc_buffer *out);
void sc_stable_library_name(const sc_unstable_parts *parts, sc_span file, sc_buffer *out);

#endif
