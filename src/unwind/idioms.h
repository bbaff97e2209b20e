// Rules for instruction sequences that say by themselves what the frame looks like. `code` starts
// at the address in question; a rule lasts as long as `arena`, and NULL means no match.
#ifndef SC_UNWIND_IDIOMS_H
#define SC_UNWIND_IDIOMS_H

#include "unwind/rule.h"

// The code that a signal handler returns to. Few have tables, and some have misleading ones.
const sc_rule *sc_idiom_signal_return(const sc_machine *machine, sc_span code, sc_arena *arena);
// The same for a handler that takes a siginfo_t, where the code cannot be seen.
SC_NEVER_NULL const sc_rule *sc_idiom_unseen_signal_return(const sc_machine *machine,
                                                           sc_arena *arena);

// An x86 instruction that runs while the frame pointer is still, or again, the caller's.
const sc_rule *sc_idiom_frameless(const sc_machine *machine, sc_span code, sc_arena *arena);
// So many bytes before the end of the stub of symbols/trampoline.h.
SC_NEVER_NULL const sc_rule *sc_idiom_python_trampoline(const sc_machine *machine,
                                                        uint64_t bytes_left, sc_arena *arena);

#endif
