// Terminals and consoles.
#ifndef SC_PLATFORM_TERMINAL_H
#define SC_PLATFORM_TERMINAL_H

#include <stdbool.h>

bool sc_os_is_terminal(int fd);
// These two are for a terminal. 0 if it does not say.
unsigned sc_os_terminal_width(int fd);
// Whether it follows ANSI escape sequences, which it is asked to do if need be.
bool sc_os_terminal_takes_escapes(int fd);

#endif
