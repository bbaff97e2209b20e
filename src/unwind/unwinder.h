// Turns the registers and stack saved in a sample into the addresses of its callers.
#ifndef SC_UNWIND_UNWINDER_H
#define SC_UNWIND_UNWINDER_H

#include "base/array.h"
#include "process/maps.h"
#include "recording/info.h"

typedef struct {
    uint64_t abi;           // 1 for a 32-bit process, 2 for a 64-bit one.
    uint64_t register_mask; // In the kernel's numbering for perf.
    sc_span registers;      // Eight bytes for each bit of the mask.
    sc_span stack;          // The valid bytes, from the stack pointer up.
} sc_saved_state;

// Caches a compiled rule per address, so each thread has its own.
typedef struct sc_unwinder sc_unwinder;

SC_NEVER_NULL sc_unwinder *sc_unwinder_create(const sc_recording_info *info);
void sc_unwinder_destroy(sc_unwinder *unwinder);

// Appends the program counter and then each caller, at an address inside its call instruction as
// the recording's own recorder would give it. Returns whether the outermost frame was reached.
bool sc_unwind(sc_unwinder *unwinder, const sc_maps *maps, const sc_saved_state *state,
               sc_u64_list *out);

#endif
