// From a frame's address to its file, its line and the calls inlined there, whatever describes the
// code: DWARF, a dex and its mapping, a jitdump or Go's table. Thread-safe.
#ifndef SC_SYMBOLS_POSITIONS_H
#define SC_SYMBOLS_POSITIONS_H

#include "binary/dwarf/source_map.h"
#include "symbols/frame.h"

typedef struct sc_proguard sc_proguard;

// Why an address has no line.
typedef enum {
    SC_LINE_FOUND,
    SC_LINE_NOT_DESCRIBED,
    SC_LINE_NOT_LOGGED,
    SC_LINE_DAMAGED_LOG,
    SC_LINE_FILE_NOT_LOGGED,
    SC_LINE_DAMAGED_DWARF,
    SC_LINE_COMPILED_JAVA,
    SC_LINE_SWITCH_INTERPRETER,
    SC_LINE_NO_DEX,
    SC_LINE_NOT_IN_DEX,
    SC_LINE_NO_MAPPING,
    SC_LINE_OTHER_MAPPING,
    SC_LINE_NOT_IN_MAPPING,
    SC_LINE_OUTCOMES,
} sc_line_outcome;

typedef struct {
    // That of the instruction, then that of each inlined call around it. Any may lack a line.
    sc_source_position items[SC_MOST_INLINE_LEVELS];
    size_t count;
    sc_line_outcome outcome; // For the first.
    // Set if the mapping has named the functions, and then `count` is not 0.
    bool is_retraced;
    bool is_synthesized;
    uint16_t outline_line; // If the function is one of R8's outlines: see sc_frame.
} sc_positions;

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
