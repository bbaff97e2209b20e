#include "output/screen/links.h"

enum { LINES_BEFORE_ROWS = 2 }; // A blank one, and the titles.

void sc_links_add_row(sc_links *links, const sc_table *table, const sc_buffer *out, sc_link link)
{
    if (!links)
        return;
    link.line = LINES_BEFORE_ROWS + table->cells.count / table->column_count;
    for (size_t i = 0; i < out->count; i++)
        link.line += out->items[i] == '\n';
    SC_PUSH(links, link);
}
