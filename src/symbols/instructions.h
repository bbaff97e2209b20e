// The machine code of a frame's function, from its binary or from a jitdump.
#ifndef SC_SYMBOLS_INSTRUCTIONS_H
#define SC_SYMBOLS_INSTRUCTIONS_H

#include "binary/disassembly.h"
#include "symbols/frame.h"

// Appends the instructions, or nothing if they are not at hand.
SC_MUST_USE sc_error *sc_frame_disassemble(const sc_frame *frame, const char *disassembler,
                                           sc_disassembly *code);

#endif
