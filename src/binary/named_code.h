// What the parsers of dex files, perf maps and jitdumps find: named ranges of code.
#ifndef SC_BINARY_NAMED_CODE_H
#define SC_BINARY_NAMED_CODE_H

#include "base/span.h"

typedef struct {
    uint64_t address;
    uint64_t size;
    uint64_t time_ns; // When the code came to be at this address; 0 if the format does not say.
    sc_span name;     // Valid only during the call.
} sc_named_code;

typedef struct {
    void (*add)(void *context, const sc_named_code *code);
    void *context;
} sc_named_code_sink;

#endif
