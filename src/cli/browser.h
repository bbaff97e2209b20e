// Showing a file in the user's browser.
#ifndef SC_CLI_BROWSER_H
#define SC_CLI_BROWSER_H

#include "base/log.h"

// Starts $BROWSER, or else the desktop's opener, and does not wait. A failure is only a note.
void sc_browser_open(const char *path, const sc_log *log);

#endif
