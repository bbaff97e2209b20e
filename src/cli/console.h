// Standard error: messages, one line each, and the progress of a long run.
#ifndef SC_CLI_CONSOLE_H
#define SC_CLI_CONSOLE_H

#include "base/log.h"
#include "cli/terminal.h"
#include "platform/threads.h"

// The words of --log, in order.
#define SC_VERBOSITY_WORDS "verbose|debug|info|warning|error|fatal"

typedef enum {
    SC_VERBOSITY_VERBOSE,
    SC_VERBOSITY_DEBUG,
    SC_VERBOSITY_INFO,
    SC_VERBOSITY_WARNING,
    SC_VERBOSITY_ERROR,
    SC_VERBOSITY_FATAL,
} sc_verbosity;

typedef struct {
    sc_lock lock;
    sc_verbosity verbosity;
    sc_terminal terminal;
    uint64_t next_progress_ms;
    bool shows_progress; // A progress line is on the screen.
    _Atomic bool saw_damage;
} sc_console;

void sc_console_init(sc_console *console, sc_verbosity verbosity);
void sc_console_deinit(sc_console *console);

// A log that prints here. It may be used by any thread.
sc_log sc_console_log(sc_console *console);
void sc_console_print_error(sc_console *console, const char *message);
// Takes the progress line off the screen for good, because output is about to appear there.
void sc_console_end_progress(sc_console *console);

#endif
