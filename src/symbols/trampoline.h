// With -X perf, CPython calls each Python function through a copy of one stub, which its perf map
// names. Nothing describes the stub's frame, and on x86_64 it keeps no frame pointer.
#ifndef SC_SYMBOLS_TRAMPOLINE_H
#define SC_SYMBOLS_TRAMPOLINE_H

#include "symbols/address.h"

enum { SC_LONGEST_PYTHON_TRAMPOLINE = 15 };

// If `ip` is in such a stub, gives how many of its bytes are left from there.
bool sc_python_trampoline_at(const sc_mapping *mapping, uint64_t ip, uint64_t *out_left);

#endif
