// How each ink looks on the terminal once it is open.
#ifndef SC_CLI_BROWSE_INKS_H
#define SC_CLI_BROWSE_INKS_H

#include "browse/canvas.h"
#include "platform/screen.h"

// Returns whether they have colours.
bool sc_inks_choose(const sc_screen *terminal, unsigned looks[SC_INKS], bool wants_color);

#endif
