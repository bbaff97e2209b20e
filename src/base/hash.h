// Hash functions. Their values must never decide the order of any output.
#ifndef SC_BASE_HASH_H
#define SC_BASE_HASH_H

#include "base/compiler.h"

// Wide enough to stand for the hashed bytes: equal digests are taken as equal content.
typedef struct {
    uint64_t low;
    uint64_t high;
} sc_digest;

// Differs from run to run, as `sc_hash_salted` does.
uint64_t sc_hash_bytes(const void *bytes, size_t size);
sc_digest sc_digest_bytes(const void *bytes, size_t size);

static inline uint64_t sc_hash_u64(uint64_t value)
{
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15;
    return value ^ value >> 32;
}

// For keys that an input chooses. `salt` is an address, which differs from run to run, so that no
// file can be made whose keys all collide.
static inline uint64_t sc_hash_salted(uint64_t value, const void *salt)
{
    return sc_hash_u64(value ^ (uintptr_t)salt * 0x9e3779b97f4a7c15);
}

#endif
