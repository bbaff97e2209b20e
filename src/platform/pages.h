// Hints about memory, which a system may ignore. They cover every page that the bytes touch.
#ifndef SC_PLATFORM_PAGES_H
#define SC_PLATFORM_PAGES_H

#include <stddef.h>

// A part of a mapped file is about to be read.
void sc_os_pages_load(const void *bytes, size_t size);
// Fresh memory is about to be written, or is being written by another thread.
void sc_os_pages_prepare(void *bytes, size_t size);
// A part of a mapped file will not be read for a while. It stays readable, for any thread.
void sc_os_pages_release(const void *bytes, size_t size);
// A large block from malloc is read at random.
void sc_os_pages_enlarge(void *block);

#endif
