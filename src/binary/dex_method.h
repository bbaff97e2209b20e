// A method in a dex image.
#ifndef SC_BINARY_DEX_METHOD_H
#define SC_BINARY_DEX_METHOD_H

#include "base/buffer.h"

typedef struct sc_dex sc_dex;

// A method that has code. Several may share theirs.
typedef struct {
    uint64_t address; // Of its first instruction, as an offset in the container.
    uint64_t size;
    uint32_t id;
    uint32_t class_number;
} sc_dex_method;

#endif
