// Running another program. Arguments go to it as they are: no shell ever sees them.
#ifndef SC_BASE_SUBPROCESS_H
#define SC_BASE_SUBPROCESS_H

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"

// By default a program reads nothing, and what it prints is collected.
enum {
    SC_SUBPROCESS_SHARE_STREAMS = 1 << 0, // It has our standard input, output and error.
    SC_SUBPROCESS_NO_OUTPUT = 1 << 1,     // What it prints is thrown away.
    SC_SUBPROCESS_OWN_GROUP = 1 << 2,     // Ctrl-C at the terminal does not reach it.
};

typedef struct {
    sc_buffer output;
    sc_buffer errors;
    int status; // Once it has ended: its exit status, or 128 plus the signal that ended it.
    pid_t pid;  // 0 once it has ended.
    int pipes[2];
} sc_subprocess;

// `argv` ends with NULL. A first word without a '/' is sought in PATH. Only a failure to start is
// an error, and then there is nothing to release.
SC_MUST_USE sc_error *sc_subprocess_start(const char *const *argv, unsigned flags,
                                          sc_subprocess *out);
// Collects output for at most `timeout_ms`, or less if a signal arrives. True once it has ended.
bool sc_subprocess_poll(sc_subprocess *process, int timeout_ms);
void sc_subprocess_wait(sc_subprocess *process);
// Starts it and waits.
SC_MUST_USE sc_error *sc_subprocess_run(const char *const *argv, unsigned flags,
                                        sc_subprocess *out);
// Why it failed, on one line, to be freed: the end of its errors, or of its output, or its status.
SC_NEVER_NULL char *sc_subprocess_complaint(const sc_subprocess *process);
// Frees what was collected. A program that has not ended is left to run.
void sc_subprocess_deinit(sc_subprocess *process);

// The path of the program `name` in PATH, to be freed, or NULL.
char *sc_subprocess_find(const char *name);

#endif
