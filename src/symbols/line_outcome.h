// What a search for an address's lines comes to.
#ifndef SC_SYMBOLS_LINE_OUTCOME_H
#define SC_SYMBOLS_LINE_OUTCOME_H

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

#endif
