// Running another program. Arguments go to it as they are: no shell ever sees them.
#ifndef SC_BASE_SUBPROCESS_H
#define SC_BASE_SUBPROCESS_H

#include "base/buffer.h"
#include "base/error.h"
#include "platform/process.h"

typedef struct {
    sc_buffer output;
    sc_buffer errors;
    int status;       // Once it has ended: its exit status, or 128 plus the signal that ended it.
    sc_os_process id; // 0 once it has ended.
    int pipes[2];
} sc_subprocess;

// `argv` and `flags` are as for `sc_os_spawn`. Only a failure to start is an error, and then there
// is nothing to release.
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

// A file of ours as an argument, which is never taken for "-x" or "@file". To be freed.
SC_NEVER_NULL char *sc_subprocess_operand(const char *path);

// The path of the program `name` in PATH, to be freed, or NULL.
char *sc_subprocess_find(const char *name);

#endif
