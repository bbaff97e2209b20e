// How each ink looks on the terminal that ncurses has opened.
#ifndef SC_CLI_BROWSE_POSIX_INKS_H
#define SC_CLI_BROWSE_POSIX_INKS_H

#include <curses.h>

#include "browse/canvas.h"

// Returns whether they have colours.
bool sc_inks_choose(attr_t looks[SC_INKS], bool wants_color);

#endif
