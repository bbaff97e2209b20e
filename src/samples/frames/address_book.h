// What any worker has made of an address, so that no other need name it again. It may forget.
#ifndef SC_SAMPLES_FRAMES_ADDRESS_BOOK_H
#define SC_SAMPLES_FRAMES_ADDRESS_BOOK_H

#include "base/buffer.h"
#include "base/hash.h"
#include "base/names.h"

typedef struct sc_address_book sc_address_book;

// All that decides the frames.
typedef struct {
    uint64_t address;    // At run time; or with a name, the vaddr of that function.
    uint64_t place;      // Stands for the mapping.
    const sc_name *name; // May be NULL.
} sc_address_key;

static inline bool sc_address_key_equal(sc_address_key a, sc_address_key b)
{
    return a.address == b.address && a.place == b.place && a.name == b.name;
}

static inline uint64_t sc_address_key_hash(sc_address_key key, const void *salt)
{
    return sc_hash_salted(key.address ^ sc_hash_u64(key.place), salt);
}

SC_NEVER_NULL sc_address_book *sc_address_book_create(void);
void sc_address_book_destroy(sc_address_book *book);

// Any thread may call these.

// Appends the notes, if there are any.
bool sc_address_book_find(sc_address_book *book, sc_address_key key, sc_buffer *out);
void sc_address_book_add(sc_address_book *book, sc_address_key key, sc_span notes);

#endif
