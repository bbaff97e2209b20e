// The wire format of protocol buffers, one field at a time. Nothing is allocated per message, which
// matters for formats with a message per frame.
#ifndef SC_BASE_PROTOBUF_H
#define SC_BASE_PROTOBUF_H

#include "base/buffer.h"
#include "base/cursor.h"

typedef struct {
    uint64_t number;
    uint64_t value; // Of a numeric field; otherwise 0.
    sc_span bytes;  // Of a string or a nested message; otherwise empty.
} sc_proto_field;

// Yields the next field of a message. One that is malformed overruns the cursor.
bool sc_proto_next(sc_cursor *message, sc_proto_field *out);

// A negative number goes in as its two's complement.
void sc_proto_add_number(sc_buffer *out, unsigned field, uint64_t value);
// Bytes that are not UTF-8 become U+FFFD, as a `string` demands.
void sc_proto_add_string(sc_buffer *out, unsigned field, sc_span text);

// What is appended between these two calls becomes a nested message or a packed list.
size_t sc_proto_begin(sc_buffer *out, unsigned field);
void sc_proto_end(sc_buffer *out, size_t begun);

#endif
