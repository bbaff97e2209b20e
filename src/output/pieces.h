// Formats the pieces of an output on several threads, and writes them in order.
#ifndef SC_OUTPUT_PIECES_H
#define SC_OUTPUT_PIECES_H

#include "base/writer.h"

// `format` appends piece number `index`, below `count`; `thread` is below `jobs`.
SC_MUST_USE sc_error *sc_write_pieces(sc_writer *writer, unsigned jobs, size_t count,
                                      void (*format)(void *context, size_t index, unsigned thread,
                                                     sc_buffer *out),
                                      void *context);

#endif
