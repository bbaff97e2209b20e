// Ruled tables of three columns, laid out as the Python package texttable lays them out.
#ifndef SC_OUTPUT_ANNOTATE_GRID_H
#define SC_OUTPUT_ANNOTATE_GRID_H

#include "base/buffer.h"

enum {
    SC_GRID_COLUMNS = 3,
    SC_GRID_RULING = 3 * SC_GRID_COLUMNS + 1, // The width that is not the cells'.
    SC_NARROWEST_GRID = SC_GRID_RULING + SC_GRID_COLUMNS,
};

// Zeroed is empty. Append a cell's text and end it, row by row.
typedef struct {
    sc_buffer text;
    sc_u64_list cell_ends;
} sc_grid;

void sc_grid_end_cell(sc_grid *grid);
// Appends the table and frees it. Cells wrap to keep within `width`, unless that is 0.
void sc_grid_finish(sc_grid *grid, unsigned width, sc_buffer *out);

#endif
