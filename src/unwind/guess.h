// Finding the caller of code that no table describes. Each function moves `cpu` to the caller's
// frame, or returns false and leaves it alone. A guess only counts if it returns into mapped code.
#ifndef SC_UNWIND_GUESS_H
#define SC_UNWIND_GUESS_H

#include "unwind/sites.h"

// Follows the frame pointer. On ARM that does not give the caller's stack pointer, which becomes
// unknown, though its column still holds a lower bound.
bool sc_guess_from_frame_pointer(sc_sites *sites, sc_cpu *cpu);

// Assumes that the function has not yet touched the stack. That can only be so where it was
// interrupted, and is only believed if the caller has a table.
bool sc_guess_just_called(sc_sites *sites, sc_cpu *cpu);

// The likelier of the two, for a function that was interrupted.
bool sc_guess_interrupted(sc_sites *sites, sc_cpu *cpu);

#endif
