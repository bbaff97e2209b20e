// One function's source or instructions, as rows with their costs in a lens.
#ifndef SC_BROWSE_ANNOTATION_H
#define SC_BROWSE_ANNOTATION_H

#include "analysis/source/ledger.h"
#include "browse/lens.h"

typedef enum {
    SC_ROW_REMARK,
    SC_ROW_TITLE,
    SC_ROW_SOURCE,
    SC_ROW_ORIGIN, // The source of the instructions that follow.
    SC_ROW_INSTRUCTION,
} sc_row_kind;

typedef struct {
    sc_row_kind kind;
    sc_cost cost;
    uint64_t number; // A line or an address.
    uint32_t label;  // From 1, if it is jumped to.
    size_t target;   // The row that it jumps to, or 0.
    sc_span symbol;  // Otherwise the full name of what it refers to, if anything.
    sc_span text;
} sc_annotated_row;

typedef struct {
    const sc_lens *lens;
    sc_function function;
    bool wants_instructions;
    bool is_done; // Kept by whoever has it made.

    bool has_instructions; // Also if there is no source to show.
    uint64_t whole;
    SC_ARRAY(sc_annotated_row) rows;
    sc_u32_list hot_rows; // The lines or instructions with a cost, the hottest first.
    sc_arena arena;
} sc_annotation;

// The other views need no addresses, so the inputs are read again for the first annotation. It
// shares nothing that changes with a lens's stages. A zeroed one is ready.
typedef struct {
    sc_log log;
    sc_session *session;
    sc_profile *profile;
    sc_source_files *files;
} sc_annotator;

// Fills in the rest from the first three fields. What goes wrong becomes a remark.
void sc_annotator_fill(sc_annotator *annotator, sc_annotation *annotation);
void sc_annotator_deinit(sc_annotator *annotator);
void sc_annotation_destroy(sc_annotation *annotation);

#endif
