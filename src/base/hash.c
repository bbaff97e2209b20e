#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t sc_hash_bytes(const void *bytes, size_t size)
{
    static const char salt = 0;
    return XXH3_64bits_withSeed(bytes, size, (uintptr_t)&salt);
}

sc_digest sc_digest_bytes(const void *bytes, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (sc_digest){hash.low64, hash.high64};
}
