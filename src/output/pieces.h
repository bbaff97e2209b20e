// Formats the pieces of an output on several threads, and writes them in order.
#ifndef SC_OUTPUT_PIECES_H
#define SC_OUTPUT_PIECES_H

#include "base/writer.h"

typedef struct sc_piece_queue sc_piece_queue;

typedef struct {
    sc_buffer text; // Append here.
    size_t index;
    unsigned thread; // Below the number of jobs.
    sc_piece_queue *queue;
} sc_piece;

// Calls `format` for each index below `count`.
SC_MUST_USE sc_error *sc_write_pieces(sc_writer *writer, unsigned jobs, size_t count,
                                      void (*format)(void *context, sc_piece *piece),
                                      void *context);

// Keeps a long piece from filling memory: once its text is large, waits for the earlier pieces and
// writes it. False if the output has failed, so that there is no use in going on.
bool sc_piece_drain(sc_piece *piece);

#endif
