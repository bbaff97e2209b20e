// Symbol names as people read them: C++ in LLVM's spelling, both of Rust's, and the Android
// linker's.
#ifndef SC_BINARY_DEMANGLE_H
#define SC_BINARY_DEMANGLE_H

#include "base/buffer.h"

// Longer names stay mangled: the demanglers recurse on what they read.
enum { SC_LONGEST_MANGLED_NAME = 8192 };

// Appends the readable form of `raw`. False, with nothing appended, if that is `raw` itself.
// A suffix such as " [module]" or "@plt" is kept. Thread-safe.
bool sc_demangle(sc_span raw, sc_buffer *out);

// Whether `segment` is the last of a path in Rust's legacy mangling: "h" and 16 digits.
bool sc_is_rust_hash(sc_span segment);

#endif
