// What sort of code a frame is in.
#ifndef SC_SYMBOLS_CODE_KIND_H
#define SC_SYMBOLS_CODE_KIND_H

#include "symbols/frame.h"

typedef enum {
    SC_CODE_NATIVE,
    SC_CODE_KERNEL,
    SC_CODE_GENERATED, // At run time, by a runtime other than ART.
    SC_CODE_DEX,       // Also a JIT-compiled method that was merged with its bytecode.
    SC_CODE_OAT,       // Java compiled ahead of time.
    SC_CODE_ART_JIT,
} sc_code_kind;

sc_code_kind sc_code_kind_of(const sc_frame *frame);

static inline bool sc_code_is_android_java(sc_code_kind kind)
{
    return kind == SC_CODE_DEX || kind == SC_CODE_OAT || kind == SC_CODE_ART_JIT;
}

// What answers call the library: its file's name, or words in brackets.
sc_span sc_library_of(const sc_binary *binary);
// What those that put all of Android's Java in one library call it.
#define SC_JAVA_LIBRARY "[Java]"

#endif
