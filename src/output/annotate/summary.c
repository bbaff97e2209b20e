#include "output/annotate/summary.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "output/annotate/grid.h"

static void add_old_cost(const sc_annotate_style *style, sc_cost cost, sc_buffer *out)
{
    sc_buffer_printf(out, "accumulated_period: %f%%, period: %f%%\n",
                     sc_annotate_percent(style, cost.total), sc_annotate_percent(style, cost.self));
}

static void add_old_name(const char *before, const char *name, const char *after, sc_buffer *out)
{
    sc_buffer_add_text(out, before);
    sc_utf8_add_printable(out, sc_span_of(name));
    sc_buffer_add_text(out, after);
}

static void add_old_file(const sc_file_costs *file, const sc_annotate_style *style, sc_buffer *out)
{
    add_old_name("\n\n", file->source->path, ": ", out);
    add_old_cost(style, file->cost, out);
    for (size_t i = 0; i < file->functions.count; i++) {
        const sc_cost_row *row = &file->functions.items[i];
        add_old_name("\tfunction (", row->name->text, "): ", out);
        sc_buffer_printf(out, "line %" PRIu32 ", ", row->line);
        add_old_cost(style, row->cost, out);
    }
    sc_buffer_add_char(out, '\n');
    for (size_t i = 0; i < file->lines.count; i++) {
        sc_buffer_printf(out, "\tline %" PRIu32 ": ", file->lines.items[i].line);
        add_old_cost(style, file->lines.items[i].cost, out);
    }
}

static void add_old_lists(const sc_source_costs *costs, const sc_annotate_style *style,
                          sc_buffer *out)
{
    for (size_t i = 0; i < costs->binaries.count; i++) {
        add_old_name("dso ", costs->binaries.items[i].name->text, ": ", out);
        add_old_cost(style, costs->binaries.items[i].cost, out);
    }
    sc_buffer_add_char(out, '\n');
    for (size_t i = 0; i < costs->files.count; i++) {
        add_old_name("file ", costs->files.items[i].source->path, ": ", out);
        add_old_cost(style, costs->files.items[i].cost, out);
    }
    for (size_t i = 0; i < costs->files.count; i++)
        add_old_file(&costs->files.items[i], style, out);
}

static sc_grid start_table(const char *title, const char *title_end)
{
    sc_grid grid = {0};
    sc_buffer_add_text(&grid.text, "Total");
    sc_grid_end_cell(&grid);
    sc_buffer_add_text(&grid.text, "Self");
    sc_grid_end_cell(&grid);
    sc_buffer_add_text(&grid.text, title);
    sc_utf8_add_printable(&grid.text, sc_span_of(title_end));
    sc_grid_end_cell(&grid);
    return grid;
}

// A row is about a name, a line, or a name at a line.
static void add_row(sc_grid *grid, const sc_annotate_style *style, sc_cost cost, const char *name,
                    uint32_t line)
{
    sc_annotate_add_value(&grid->text, style, cost.total);
    sc_grid_end_cell(grid);
    sc_annotate_add_value(&grid->text, style, cost.self);
    sc_grid_end_cell(grid);
    if (name)
        sc_utf8_add_printable(&grid->text, sc_span_of(name));
    if (line)
        sc_buffer_printf(&grid->text, name ? " (line %" PRIu32 ")" : "line %" PRIu32, line);
    sc_grid_end_cell(grid);
}

static void add_rows(sc_grid *grid, const sc_annotate_style *style, const sc_cost_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const sc_cost_row *row = &rows->items[i];
        add_row(grid, style, row->cost, row->name ? row->name->text : NULL, row->line);
    }
}

static void end_table(sc_grid *grid, const sc_annotate_style *style, sc_buffer *out)
{
    sc_grid_finish(grid, style->table_width, out);
    sc_buffer_add_char(out, '\n');
}

static void add_tables(const sc_source_costs *costs, const sc_annotate_style *style, sc_buffer *out)
{
    sc_grid grid = start_table("DSO", "");
    add_rows(&grid, style, &costs->binaries);
    end_table(&grid, style, out);

    grid = start_table("Source File", "");
    for (size_t i = 0; i < costs->files.count; i++)
        add_row(&grid, style, costs->files.items[i].cost, costs->files.items[i].source->path, 0);
    end_table(&grid, style, out);

    for (size_t i = 0; i < costs->files.count; i++) {
        const sc_file_costs *file = &costs->files.items[i];
        grid = start_table("Function/Line in ", file->source->path);
        add_rows(&grid, style, &file->functions);
        add_rows(&grid, style, &file->lines);
        end_table(&grid, style, out);
    }
}

void sc_annotate_add_summary(const sc_source_costs *costs, const sc_annotate_style *style,
                             sc_buffer *out)
{
    sc_buffer_printf(out, "total period: %" PRIu64 "\n\n", costs->weight);
    if (style->is_old)
        add_old_lists(costs, style, out);
    else
        add_tables(costs, style, out);
}
