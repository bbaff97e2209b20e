// What happens when the process is cut short: by a signal, by running out of memory, or because a
// mapped file shrank. No temporary file stays behind, and a failure gets one line and status 1.
#ifndef SC_CLI_GUARD_H
#define SC_CLI_GUARD_H

#include <signal.h>

#include "base/writer.h"

// Also turns a closed pipe and a file size limit into failed writes.
void sc_guard_install(void);

// Names the writer whose temporary file is to be removed, or NULL. It need not be open.
void sc_guard_watch(const sc_writer *writer);

// From now on, a request to end the process only adds to the returned count, so that work can be
// wound up. The third request ends it regardless.
const volatile sig_atomic_t *sc_guard_defer_termination(void);
void sc_guard_resume_termination(void);

#endif
