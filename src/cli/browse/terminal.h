// Runs the browser on the terminal.
#ifndef SC_CLI_BROWSE_TERMINAL_H
#define SC_CLI_BROWSE_TERMINAL_H

#include "browse/state.h"
#include "platform/screen.h"

// Fails unless there is a terminal that can show it.
SC_MUST_USE sc_error *sc_browse_check_terminal(sc_screen_size *out);
// Returns when the user leaves. However the process ends, the terminal is restored first.
SC_MUST_USE sc_error *sc_browse_on_terminal(sc_browser *browser, bool has_color);

#endif
