// The command line that opens the present view.
#ifndef SC_CLI_BROWSE_VIEW_COMMAND_H
#define SC_CLI_BROWSE_VIEW_COMMAND_H

#include "browse/state.h"
#include "cli/call.h"

// Appends it for a shell: what the call was given, and what has been chosen since.
void sc_view_command_add(const sc_browser *browser, const sc_call *call, sc_buffer *out);

#endif
