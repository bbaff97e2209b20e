// From a frame's address to its file, its line and the calls inlined there, whatever describes the
// code: DWARF, a dex and its mapping, a jitdump or Go's table. Thread-safe.
#ifndef SC_SYMBOLS_POSITIONS_H
#define SC_SYMBOLS_POSITIONS_H

#include "symbols/line_outcome.h"

// `vaddr` is any address in the frame's function. `mapping` may be NULL.
void sc_positions_find(const sc_frame *frame, uint64_t vaddr, const sc_proguard *mapping,
                       sc_positions *out);
// The same, but machine code that belongs to no line takes that of the code shortly before it.
void sc_positions_find_near(const sc_frame *frame, uint64_t vaddr, const sc_proguard *mapping,
                            sc_positions *out);

// Whether there is a table to search for the frame's lines.
bool sc_frame_has_line_table(const sc_frame *frame);

// The --symfs or binary_cache folder that serves the frame's recording, or NULL.
const char *sc_frame_root(const sc_frame *frame);

// Why such code has no line, and what would give it one, as the end of a sentence.
const char *sc_line_outcome_text(sc_line_outcome outcome);

#endif
