// The searches that only Linux's C libraries have both of.
#include "platform/text.h"

#include <string.h>

const char *sc_os_find_bytes(const char *bytes, size_t size, const char *wanted, size_t wanted_size)
{
    if (!wanted_size)
        return bytes;
    for (const char *end = bytes + size; (size_t)(end - bytes) >= wanted_size; bytes++) {
        bytes = memchr(bytes, *wanted, (size_t)(end - bytes) - wanted_size + 1);
        if (!bytes || memcmp(bytes, wanted, wanted_size) == 0)
            return bytes;
    }
    return NULL;
}

const char *sc_os_find_last(const char *bytes, size_t size, char wanted)
{
    while (size--)
        if (bytes[size] == wanted)
            return bytes + size;
    return NULL;
}
