// Symbol names as people read them: C++ in LLVM's spelling, Rust v0, and the Android linker's.
#ifndef SC_BINARY_DEMANGLE_H
#define SC_BINARY_DEMANGLE_H

#include "base/buffer.h"

// Longer names stay mangled: the demanglers recurse on what they read.
enum { SC_LONGEST_MANGLED_NAME = 8192 };

// Appends the readable form of `raw`. False, with nothing appended, if that is `raw` itself.
// A suffix such as " [module]" or "@plt" is kept. Thread-safe.
bool sc_demangle(sc_span raw, sc_buffer *out);

#endif
