// Other programs. Arguments go to them as they are: no shell ever sees them.
#ifndef SC_PLATFORM_PROCESS_H
#define SC_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

// By default a program reads nothing, and what it prints goes into two pipes.
enum {
    SC_SUBPROCESS_SHARE_STREAMS = 1 << 0, // It has our standard input, output and error.
    SC_SUBPROCESS_NO_OUTPUT = 1 << 1,     // What it prints is thrown away.
    SC_SUBPROCESS_OWN_GROUP = 1 << 2,     // Ctrl-C at the terminal does not reach it.
};

// An id or a handle; never 0.
typedef intptr_t sc_os_process;

// `argv` ends with NULL. A first word without a folder is sought in PATH. `out_pipes` gets the
// descriptors of its output and errors, or -1. Returns an errno, or 0.
int sc_os_spawn(const char *const *argv, unsigned flags, sc_os_process *out, int out_pipes[2]);

// Waits until a pipe can be read or has closed, a signal comes, or the time is up. Returns a bit
// for each pipe that is ready. A pipe of -1 never is.
unsigned sc_os_await_pipes(const int pipes[2], int timeout_ms);
// Whether it has ended; then `process` is gone, and the status is that of its exit, or 128 plus the
// signal that ended it.
bool sc_os_reap(sc_os_process process, bool may_wait, int *out_status);
// Ends it at once. It must still be reaped.
void sc_os_kill(sc_os_process process);
// Leaves it to run.
void sc_os_disown(sc_os_process process);

// Has the desktop show a page or an image, given by its absolute path.
bool sc_os_show_file(const char *path);

#endif
