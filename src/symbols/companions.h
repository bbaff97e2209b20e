// Looks for the files that a binary's DWARF is spread over: dwz's shared file, .dwp and .dwo.
#ifndef SC_SYMBOLS_COMPANIONS_H
#define SC_SYMBOLS_COMPANIONS_H

#include "binary/dwarf/companion.h"
#include "symbols/host_files.h"

typedef struct sc_binary_search sc_binary_search;

// Whose companions they are.
typedef struct {
    const sc_binary_search *binary;
    sc_host_file *debug;
    sc_host_file *code; // May be NULL.
} sc_companion_owner;

// `owner` must outlive the result.
sc_companion_finder sc_companions_of(const sc_companion_owner *owner);

#endif
