// The cost of every binary, source file, function and line, counted as annotate.py counts.
#ifndef SC_ANALYSIS_SOURCE_COSTS_H
#define SC_ANALYSIS_SOURCE_COSTS_H

#include "analysis/source/files.h"
#include "analysis/source/ledger.h"
#include "symbols/positions.h"

// Of a binary, a function or a line; a line has no name and a binary no line.
typedef struct {
    const sc_name *name;
    uint32_t line;
    sc_cost cost;
    size_t first_touch;    // Lower for what the samples reached earlier.
    const sc_frame *frame; // The first to reach it.
} sc_cost_row;

typedef SC_ARRAY(sc_cost_row) sc_cost_rows;

typedef struct {
    const sc_source_file *source;
    const sc_binary *binary; // The first that has code from it.
    sc_cost cost;
    sc_cost_rows functions; // By total. Only those that start a symbol.
    sc_cost_rows lines;     // By number. Every inlined level of the sampled address has its self.
} sc_file_costs;

// Unlike a line of a file, it has no self for the code inlined into it.
typedef struct {
    const sc_source_file *source;
    sc_cost_row row; // Named after its function.
} sc_hot_line;

typedef struct {
    uint64_t weight;
    sc_cost_rows binaries;         // By total.
    SC_ARRAY(sc_file_costs) files; // By total.
    // These three are by self.
    SC_ARRAY(sc_hot_line) hot_lines;
    sc_cost_rows methods_without_lines; // Java, and whatever else is compiled at run time.
    sc_cost_rows functions_without_lines;
    sc_cost unplaced[SC_LINE_OUTCOMES]; // Of the methods, by why they have no line.
} sc_source_costs;

// Sums one event of a profile that was loaded with SC_DETAIL_ADDRESS. If `binaries` names any, the
// frames of all others are skipped.
void sc_source_costs_init(sc_source_costs *costs, const sc_profile *profile, uint32_t event,
                          sc_source_files *files, const sc_text_list *binaries);
void sc_source_costs_deinit(sc_source_costs *costs);

#endif
