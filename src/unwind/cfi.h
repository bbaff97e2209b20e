// Compiles rules from DWARF call frame information: .eh_frame and .debug_frame.
#ifndef SC_UNWIND_CFI_H
#define SC_UNWIND_CFI_H

#include "unwind/rule.h"

// False if `cfi`, which may be NULL, has nothing usable for `vaddr`. Gives a NULL rule for code
// that has no caller. A rule lasts as long as both `cfi` and `arena`.
bool sc_cfi_compile(Dwarf_CFI *cfi, const sc_machine *machine, uint64_t vaddr, sc_arena *arena,
                    const sc_rule **out);

#endif
