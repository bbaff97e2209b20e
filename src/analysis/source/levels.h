// Where in the source an address of a frame's function is, at each level of inlining.
#ifndef SC_ANALYSIS_SOURCE_LEVELS_H
#define SC_ANALYSIS_SOURCE_LEVELS_H

#include "analysis/source/files.h"
#include "samples/session.h"
#include "symbols/positions.h"

typedef struct {
    const sc_name *function; // Spelled as the session spells the names of frames.
    const sc_source_file *file;
    uint32_t line;
    bool is_inlined;
} sc_level;

typedef struct {
    sc_level items[SC_MOST_INLINE_LEVELS]; // The innermost first. Each has a file and a line.
    size_t count;
    sc_line_outcome outcome;
} sc_levels;

// Machine code that has no line takes those of the nearest earlier address in its function.
void sc_levels_find(const sc_session *session, sc_source_files *files, const sc_frame *frame,
                    uint64_t vaddr, sc_levels *out);

#endif
