// Compiles rules from DWARF call frame information.
#ifndef SC_UNWIND_CFI_H
#define SC_UNWIND_CFI_H

#include "binary/dwarf/cfi_entry.h"
#include "unwind/rule.h"

// False if the entry has nothing usable for `vaddr`. Gives a NULL rule for code that has no caller.
// A rule lasts as long as both the entry's section and `arena`.
bool sc_cfi_compile(const sc_cfi_entry *entry, const sc_machine *machine, uint64_t vaddr,
                    sc_arena *arena, const sc_rule **out);

#endif
