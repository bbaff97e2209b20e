// What C libraries do with text, each under a name of its own.
#ifndef SC_PLATFORM_TEXT_H
#define SC_PLATFORM_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// memmem and memrchr.
const char *sc_os_find_bytes(const char *bytes, size_t size, const char *wanted,
                             size_t wanted_size);
const char *sc_os_find_last(const char *bytes, size_t size, char wanted);

// Orders texts as if ASCII's letters were all small.
int sc_os_compare_any_case(const char *a, const char *b);

// strerror for any thread. The result may be in `scratch`.
const char *sc_os_error_text(int number, char *scratch, size_t size);
// Whether that errno says that there is no room to write.
bool sc_os_is_out_of_room(int number);

#endif
