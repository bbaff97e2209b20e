// What is known about the terminal behind an output.
#ifndef SC_CLI_TERMINAL_H
#define SC_CLI_TERMINAL_H

#include "base/compiler.h"

typedef struct {
    bool is_tty;
    bool has_color; // A terminal that is not dumb, and NO_COLOR is not set.
    unsigned width; // In columns; 0 unless it is a terminal.
} sc_terminal;

sc_terminal sc_terminal_of(int fd);

#endif
