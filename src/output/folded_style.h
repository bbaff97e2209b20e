// What the lines of folded stacks show.
#ifndef SC_OUTPUT_FOLDED_STYLE_H
#define SC_OUTPUT_FOLDED_STYLE_H

#include "base/compiler.h"

typedef struct {
    bool shows_pid;
    bool shows_tid; // With the pid.
    bool marks_kernel;
    bool marks_jit;
    bool omits_leaf;
} sc_folded_style;

#endif
