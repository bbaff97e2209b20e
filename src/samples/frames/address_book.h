// What any worker has made of an address, so that no other need name it again. It may forget.
#ifndef SC_SAMPLES_FRAMES_ADDRESS_BOOK_H
#define SC_SAMPLES_FRAMES_ADDRESS_BOOK_H

#include "base/buffer.h"

typedef struct sc_address_book sc_address_book;

SC_NEVER_NULL sc_address_book *sc_address_book_create(void);
void sc_address_book_destroy(sc_address_book *book);

// Any thread may call these. `place` is the number of the mapping's piece.

// Appends the notes, if there are any.
bool sc_address_book_find(sc_address_book *book, uint64_t ip, uint32_t place, sc_buffer *out);
void sc_address_book_add(sc_address_book *book, uint64_t ip, uint32_t place, sc_span notes);

#endif
