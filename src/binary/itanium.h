// C++ names, read by LLVM's demangler. For demangle.c, which sets the limits.
#ifndef SC_BINARY_ITANIUM_H
#define SC_BINARY_ITANIUM_H

#include <stddef.h>

// Memory that is aligned to 8 bytes and never given back. It may jump out instead of returning.
typedef void *sc_itanium_allocator(size_t size);

// The readable name, terminated, in memory from `allocate`. NULL if `mangled` is not a C++ name.
const char *sc_itanium_demangle(const char *mangled, size_t size, sc_itanium_allocator *allocate);

#endif
