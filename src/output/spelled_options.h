// Options as a command line spells them, for an output that says how it was made.
#ifndef SC_OUTPUT_SPELLED_OPTIONS_H
#define SC_OUTPUT_SPELLED_OPTIONS_H

#include "base/array.h"

typedef struct {
    const char *flag;
    const char *value; // NULL if it takes none.
    bool only_names;   // It neither chooses nor shapes samples.
} sc_spelled_option;

typedef SC_ARRAY(sc_spelled_option) sc_spelled_options;

#endif
