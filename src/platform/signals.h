// The ways in which the process can be cut short from outside.
#ifndef SC_PLATFORM_SIGNALS_H
#define SC_PLATFORM_SIGNALS_H

#include <stdbool.h>
#include <stddef.h>

// They run in a signal handler or on a thread of the system's, and must neither allocate nor lock.
typedef struct {
    // Ctrl-C or the like. Unless it returns true, the process then ends as it would have.
    bool (*survives_request)(void);
    // A mapped file can no longer be read, and this must not return. The path may be empty.
    void (*lose_mapping)(const char *path, size_t size);
} sc_os_handlers;

// Also turns a closed pipe and a file size limit into failed writes. `handlers` must stay.
void sc_os_handle_signals(const sc_os_handlers *handlers);
// Heeds Ctrl-C even if the process was started to ignore it.
void sc_os_heed_interrupts(void);

#endif
