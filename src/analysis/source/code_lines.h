// The instructions of a listed function, each with its cost, its source and where it jumps.
#ifndef SC_ANALYSIS_SOURCE_CODE_LINES_H
#define SC_ANALYSIS_SOURCE_CODE_LINES_H

#include "analysis/source/levels.h"
#include "analysis/source/listings.h"
#include "binary/disassembly.h"

typedef struct {
    const sc_instruction *instruction;
    sc_cost cost;
    sc_level source; // Zeroed unless it differs from the last one before it.

    // The rest is filled in by `sc_code_lines_link`.
    sc_span operation; // The text up to the address that it names, or all of it.
    sc_span symbol;    // What that address is called, as "f(int)+0x10"; or empty.
    uint32_t label;    // 1, 2... for the targets of jumps, in order; otherwise 0.
    uint32_t target;   // For a jump among these lines, the index of its target plus one.
} sc_code_line;

typedef SC_ARRAY(sc_code_line) sc_code_lines;

// Appends the code of the listing's symbols, or fails if there is none.
SC_MUST_USE sc_error *sc_listing_disassemble(const sc_listing *listing, const char *disassembler,
                                             sc_disassembly *code);

// Of a symbol that the listed function is inlined into, only its own code is taken.
sc_code_lines sc_code_lines_of(const sc_listing *listing, const sc_disassembly *code,
                               const sc_session *session, sc_source_files *files);
void sc_code_lines_link(sc_code_lines *lines);

#endif
