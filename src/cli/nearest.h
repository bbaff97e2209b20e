// Finds the word that a mistyped one was most likely meant to be.
#ifndef SC_CLI_NEAREST_H
#define SC_CLI_NEAREST_H

#include "base/span.h"

// Start with {typed}, and offer each candidate.
typedef struct {
    sc_span typed;
    const char *best; // NULL while no candidate is near enough.
    size_t distance;
} sc_nearest;

void sc_nearest_offer(sc_nearest *nearest, const char *candidate);

#endif
