#include "output/annotate/grid.h"

#include "base/text_width.h"
#include "output/annotate/wrap.h"

void sc_grid_end_cell(sc_grid *grid)
{
    SC_PUSH(&grid->cell_ends, grid->text.count);
}

static sc_span cell_at(const sc_grid *grid, size_t index)
{
    sc_span up_to_end = sc_span_head(sc_buffer_span(&grid->text), grid->cell_ends.items[index]);
    return sc_span_skip(up_to_end, index ? grid->cell_ends.items[index - 1] : 0);
}

// The room is dealt out in turn to the columns that want more.
static void choose_widths(const sc_grid *grid, unsigned table_width, size_t *widths)
{
    size_t wanted[SC_GRID_COLUMNS] = {1, 1, 1};
    for (size_t i = 0; i < grid->cell_ends.count; i++) {
        size_t width = sc_text_width(cell_at(grid, i));
        wanted[i % SC_GRID_COLUMNS] = SC_MAX(wanted[i % SC_GRID_COLUMNS], width);
    }
    size_t room = wanted[0] + wanted[1] + wanted[2];
    if (table_width)
        room = SC_MIN(room, table_width - SC_GRID_RULING);
    for (size_t column = 0; room; column = (column + 1) % SC_GRID_COLUMNS) {
        if (widths[column] < wanted[column]) {
            widths[column]++;
            room--;
        }
    }
}

static void add_rule(const size_t *widths, sc_buffer *out)
{
    for (size_t column = 0; column < SC_GRID_COLUMNS; column++) {
        sc_buffer_add_char(out, '+');
        sc_buffer_repeat(out, '-', widths[column] + 2);
    }
    sc_buffer_add_text(out, "+\n");
}

static void add_row(const sc_grid *grid, size_t first_cell, const size_t *widths, sc_buffer *out)
{
    sc_wrapper cells[SC_GRID_COLUMNS];
    for (size_t column = 0; column < SC_GRID_COLUMNS; column++)
        cells[column] = (sc_wrapper){sc_span_trim(cell_at(grid, first_cell + column))};
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (size_t column = 0; column < SC_GRID_COLUMNS; column++) {
            sc_span line = sc_wrap_next(&cells[column], widths[column]);
            sc_buffer_add_text(out, "| ");
            sc_buffer_add(out, line);
            sc_buffer_repeat(out, ' ', widths[column] + 1 - sc_text_width(line));
            has_more |= cells[column].at < cells[column].text.size;
        }
        sc_buffer_add_text(out, "|\n");
    }
}

void sc_grid_finish(sc_grid *grid, unsigned width, sc_buffer *out)
{
    size_t widths[SC_GRID_COLUMNS] = {0};
    choose_widths(grid, width, widths);
    add_rule(widths, out);
    for (size_t cell = 0; cell < grid->cell_ends.count; cell += SC_GRID_COLUMNS) {
        add_row(grid, cell, widths, out);
        add_rule(widths, out);
    }
    sc_buffer_deinit(&grid->text);
    SC_ARRAY_DEINIT(&grid->cell_ends);
}
