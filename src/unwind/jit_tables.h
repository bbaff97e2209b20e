// The unwind tables that a runtime logs in its jitdump.
#ifndef SC_UNWIND_JIT_TABLES_H
#define SC_UNWIND_JIT_TABLES_H

#include "binary/jitdump.h"
#include "unwind/site.h"

// The site at `address`, which is inside an instruction of `code`. It lasts as long as both `code`
// and `arena`.
sc_site sc_jit_tables_compile(const sc_jit_code *code, const sc_machine *machine, uint64_t address,
                              sc_arena *arena);

#endif
