// Where the user says that names are to be found.
#ifndef SC_SYMBOLS_SYMBOL_OPTIONS_H
#define SC_SYMBOLS_SYMBOL_OPTIONS_H

#include "base/array.h"

typedef struct {
    const char *symfs; // If NULL, a binary_cache folder beside each recording serves.
    sc_text_list symdirs;
    const char *vmlinux;
    const char *kallsyms;
    bool no_demangle;
    bool printable_names; // Spell out the control characters in all that is shown by name.
} sc_symbol_options;

#endif
