// What the parser of perf maps finds: named ranges of code.
#ifndef SC_BINARY_NAMED_CODE_H
#define SC_BINARY_NAMED_CODE_H

#include "base/span.h"

typedef struct {
    uint64_t address;
    uint64_t size;
    sc_span name; // Valid only during the call.
} sc_named_code;

typedef struct {
    void (*add)(void *context, const sc_named_code *code);
    void *context;
} sc_named_code_sink;

#endif
