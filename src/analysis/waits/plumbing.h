// The code that waits and wake-ups go through, whoever asked for them.
#ifndef SC_ANALYSIS_WAITS_PLUMBING_H
#define SC_ANALYSIS_WAITS_PLUMBING_H

#include "analysis/model/functions.h"

enum {
    SC_PLUMBING = 1 << 0,         // It waits on behalf of its caller.
    SC_PLUMBING_SYSTEM = 1 << 1,  // The kernel, or the way into it.
    SC_PLUMBING_IDLES = 1 << 2,   // An event loop or a pool, asking for its next job.
    SC_PLUMBING_LISTENS = 1 << 3, // It waits to be told something, which may be a next job.
    SC_PLUMBING_CALLS_OUT =
        1 << 4, // It waits for a lock, a reply or a time, even inside such a loop.
    SC_PLUMBING_INTERRUPT = 1 << 5, // The kernel's way into an interrupt handler.
    SC_PLUMBING_BLOCKS = 1 << 6,    // Its name says only that it waits, and not what for.
};

// Fill in the first field, and zero the rest. One thread at a time may use it.
typedef struct {
    const sc_functions *functions;
    SC_ARRAY(uint8_t) known; // By function; 0 until it is worked out.
} sc_plumbing;

// The bits above.
unsigned sc_plumbing_of(sc_plumbing *plumbing, const sc_function *function);
void sc_plumbing_deinit(sc_plumbing *plumbing);

#endif
