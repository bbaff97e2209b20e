// Buffered output to standard output or a file. A file is written under a temporary name and takes
// its place only on success. The first failed write is kept, and returned by every later check.
#ifndef SC_BASE_WRITER_H
#define SC_BASE_WRITER_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    sc_buffer buffer;     // Append here, and call `sc_writer_drain` now and then.
    char *path;           // For messages.
    char *final_path;     // `path` with links resolved, when it is replaced at the end.
    char *temporary_path; // What to remove if the process is cut short, or NULL.
    int fd;
    int failure; // An errno.
    // Control characters, but for newlines and tabs, are spelled out, so that none steers a
    // terminal.
    bool spells_controls;
} sc_writer;

// NULL, "" and "-" are standard output. A device or a FIFO is written in place.
SC_MUST_USE sc_error *sc_writer_open(sc_writer *writer, const char *path);

// Writes the buffer out if it has grown large.
void sc_writer_drain(sc_writer *writer);
// Writes the buffer and then `bytes`, without copying them.
void sc_writer_write(sc_writer *writer, sc_span bytes);
SC_MUST_USE sc_error *sc_writer_check(const sc_writer *writer);

// Closes the temporary file, for another program to fill or replace: Windows lets none while it is
// open. Nothing more may be written here.
void sc_writer_hand_over(sc_writer *writer);

// Ends the output. If `outcome` is NULL and every write worked, the file takes its place; otherwise
// it is removed. Returns `outcome`, or else the writer's own error.
SC_MUST_USE sc_error *sc_writer_close(sc_writer *writer, sc_error *outcome);

#endif
