#include "output/screen/table.h"

#include "base/text_width.h"
#include "base/utf8.h"

enum { GAP = 2, NARROWEST_NAME = 10, MINOR_NAME_FACTOR = 3 };

void sc_markdown_add_code(sc_buffer *out, sc_span text)
{
    sc_buffer escaped = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '|')
            sc_buffer_add_text(&escaped, "\\|");
        else if (text.data[i] == '`' ||
                 (text.data[i] == '\\' && i + 1 < text.size && text.data[i + 1] == '|'))
            sc_buffer_printf(&escaped, "\\x%02x", text.data[i]);
        else
            sc_buffer_add_char(&escaped, text.data[i]);
    }
    sc_buffer_add_char(out, '`');
    sc_utf8_add_printable(out, sc_buffer_span(&escaped));
    sc_buffer_add_char(out, '`');
    sc_buffer_deinit(&escaped);
}

void sc_table_add(sc_table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_vformat(format, arguments);
    va_end(arguments);
    SC_PUSH(&table->cells, sc_screen_printable(sc_span_of(text)));
    free(text);
}

void sc_table_add_blank(sc_table *table)
{
    sc_table_add(table, "%s", "");
}

// The title is row 0.
static sc_span cell_at(const sc_table *table, size_t row, size_t column)
{
    return sc_span_of(row ? table->cells.items[(row - 1) * table->column_count + column]
                          : table->columns[column].title);
}

static size_t row_count(const sc_table *table)
{
    return table->cells.count ? 1 + table->cells.count / table->column_count : 0;
}

// 0 for a column that is left out. To be freed.
static size_t *measure_columns(const sc_table *table)
{
    size_t *widths = sc_alloc_zeroed(table->column_count, sizeof *widths);
    for (size_t column = 0; column < table->column_count; column++) {
        for (size_t row = row_count(table); row-- > 0 && (row || widths[column]);) {
            size_t width = sc_text_width(cell_at(table, row, column));
            widths[column] = SC_MAX(widths[column], width);
        }
    }
    return widths;
}

static bool holds_names(sc_cell_kind kind)
{
    return kind == SC_CELLS_NAMES || kind == SC_CELLS_MINOR_NAMES;
}

// How ready a column is to be narrowed.
static size_t excess_of(sc_cell_kind kind, size_t width)
{
    if (!holds_names(kind) || width <= NARROWEST_NAME)
        return 0;
    return kind == SC_CELLS_MINOR_NAMES ? width * MINOR_NAME_FACTOR : width;
}

static void narrow_columns(const sc_table *table, size_t *widths, size_t width)
{
    size_t total = 0;
    for (size_t column = 0; column < table->column_count; column++)
        total += widths[column] ? widths[column] + GAP : 0;
    for (; total > width + GAP; total--) {
        size_t *widest = NULL;
        size_t most_excess = 0;
        for (size_t column = 0; column < table->column_count; column++) {
            size_t excess = excess_of(table->columns[column].kind, widths[column]);
            if (excess > most_excess) {
                most_excess = excess;
                widest = &widths[column];
            }
        }
        if (!widest)
            return;
        --*widest;
    }
}

static void free_cells(sc_table *table)
{
    for (size_t i = 0; i < table->cells.count; i++)
        free(table->cells.items[i]);
    SC_ARRAY_DEINIT(&table->cells);
}

void sc_table_finish(sc_table *table, size_t width, sc_buffer *out)
{
    size_t *widths = measure_columns(table);
    narrow_columns(table, widths, width);
    sc_buffer_repeat(out, '\n', table->cells.count > 0);
    sc_buffer line = {0};
    for (size_t row = 0; row < row_count(table); row++) {
        line.count = 0;
        for (size_t column = 0; column < table->column_count; column++) {
            if (!widths[column])
                continue;
            sc_span cell = cell_at(table, row, column);
            size_t indent = table->columns[column].kind == SC_CELLS_NUMBERS
                                ? widths[column] - sc_text_width(cell)
                                : 0;
            sc_buffer_repeat(&line, ' ', indent);
            sc_screen_add_fitted(&line, cell, widths[column] - indent);
            sc_buffer_repeat(&line, ' ', GAP);
        }
        sc_screen_add_line(out, sc_buffer_span(&line), width);
    }
    sc_buffer_deinit(&line);
    free(widths);
    free_cells(table);
}

static void add_markdown_rule(const sc_table *table, const size_t *widths, sc_buffer *out)
{
    for (size_t column = 0; column < table->column_count; column++)
        if (widths[column])
            sc_buffer_add_text(out,
                               table->columns[column].kind == SC_CELLS_NUMBERS ? "|--:" : "|---");
    sc_buffer_add_text(out, "|\n");
}

void sc_table_finish_markdown(sc_table *table, sc_buffer *out)
{
    size_t *widths = measure_columns(table);
    sc_buffer_repeat(out, '\n', table->cells.count > 0);
    for (size_t row = 0; row < row_count(table); row++) {
        for (size_t column = 0; column < table->column_count; column++) {
            if (!widths[column])
                continue;
            sc_span cell = cell_at(table, row, column);
            sc_buffer_add_text(out, "| ");
            if (row && cell.size && holds_names(table->columns[column].kind))
                sc_markdown_add_code(out, cell);
            else
                sc_buffer_add(out, cell);
            sc_buffer_add_char(out, ' ');
        }
        sc_buffer_add_text(out, "|\n");
        if (!row)
            add_markdown_rule(table, widths, out);
    }
    free(widths);
    free_cells(table);
}
