// Compiles rules from .sframe, versions 1 and 2: a table of the frame's size, the return address
// and the frame pointer alone, for x86_64 and arm64.
#ifndef SC_UNWIND_SFRAME_H
#define SC_UNWIND_SFRAME_H

#include "unwind/rule.h"

typedef struct {
    sc_span bytes;
    uint64_t vaddr;
} sc_sframe;

// False if the table has nothing usable for `vaddr`. Gives a NULL rule for code that has no caller.
bool sc_sframe_compile(sc_sframe table, const sc_machine *machine, uint64_t vaddr, sc_arena *arena,
                       const sc_rule **out);

#endif
