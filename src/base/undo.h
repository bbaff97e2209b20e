// Gives something back, such as an open file, if the work on this thread is abandoned meanwhile.
#ifndef SC_BASE_UNDO_H
#define SC_BASE_UNDO_H

#include "base/memory.h"

typedef struct {
    void (*run)(void *context); // Must not allocate.
    void *context;
    sc_abandon_handler outer;
} sc_undo;

// They nest. `undo` must stay where it is until its end, and no workers may start before then.
void sc_undo_begin(sc_undo *undo, void (*run)(void *context), void *context);
// Does not run it.
void sc_undo_end(const sc_undo *undo);

#endif
