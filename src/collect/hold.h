// Keeps a program stopped from its start until a recorder is ready for it.
#ifndef SC_COLLECT_HOLD_H
#define SC_COLLECT_HOLD_H

#include "collect/device.h"

#define SC_HOLD_READY_FD "3"

typedef struct {
    const char *name;
    const char *ready_file; // The recorder makes it when it is ready.
    bool is_told;           // Or it then writes there, through SC_HOLD_READY_FD.
} sc_hold;

// Appends the shell commands that begin to watch for the program, in the background. They also
// define $ready_file, and `hold PID...`, for processes that were found otherwise.
void sc_hold_add_script(sc_buffer *script, sc_device *device, const sc_hold *hold);
// After the recording, tells how much of the start it can lack.
void sc_hold_report(sc_device *device, const sc_hold *hold);

#endif
