// The positions of interpreted Java and Kotlin: a dex's lines, as a mapping restores them.
#ifndef SC_SYMBOLS_JAVA_POSITIONS_H
#define SC_SYMBOLS_JAVA_POSITIONS_H

#include "symbols/line_outcome.h"

// As `sc_positions_find`, for a frame in a dex and positions that are empty so far.
sc_line_outcome sc_java_positions_find(sc_names *names, const sc_frame *frame, uint64_t vaddr,
                                       const sc_proguard *mapping, sc_positions *out);

#endif
