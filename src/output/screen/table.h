// Tables that fit a screen, or are Markdown. Control characters in them are spelled out.
#ifndef SC_OUTPUT_SCREEN_TABLE_H
#define SC_OUTPUT_SCREEN_TABLE_H

#include "output/screen/text.h"

typedef enum {
    SC_CELLS_NUMBERS,
    SC_CELLS_WORDS,
    SC_CELLS_NAMES,       // If the table is too wide, the longest lose their beginnings.
    SC_CELLS_MINOR_NAMES, // The same, but these give way first.
} sc_cell_kind;

typedef struct {
    const char *title;
    sc_cell_kind kind;
} sc_table_column;

// A column in which every cell is empty is left out.
typedef struct {
    const sc_table_column *columns;
    size_t column_count;
    SC_ARRAY(char *) cells; // Row by row.
} sc_table;

#define SC_TABLE_OF(columns) ((sc_table){columns, SC_COUNT(columns)})

SC_PRINTF(2, 3) void sc_table_add(sc_table *table, const char *format, ...);
void sc_table_add_blank(sc_table *table);

// Each appends the table, after a blank line, unless it has no rows; and frees it.
void sc_table_finish(sc_table *table, size_t width, sc_buffer *out);
void sc_table_finish_markdown(sc_table *table, sc_buffer *out);

// Appends `text` as Markdown code, which can hold no markup and can sit in a table.
void sc_markdown_add_code(sc_buffer *out, sc_span text);

#endif
