// From an address to a file and a line, by a unit's line program.
//
// The rows would take many times the room of the program, so only its state at every few dozen rows
// is kept, and a search runs on from there.
#ifndef SC_BINARY_DWARF_LINE_TABLE_H
#define SC_BINARY_DWARF_LINE_TABLE_H

#include "binary/dwarf/line_header.h"
#include "binary/range_table.h"

typedef struct {
    uint32_t file; // Its number in the header.
    uint32_t line;
} sc_file_line;

typedef struct sc_line_bookmark sc_line_bookmark;

typedef struct {
    sc_line_header header;
    SC_ARRAY(sc_line_bookmark) bookmarks;
    sc_range_table bookmark_at;
} sc_line_table;

// Fills a zeroed table, which any thread may then search.
void sc_line_table_read(sc_line_table *table, const sc_dwarf_unit *unit);
void sc_line_table_deinit(sc_line_table *table);

bool sc_line_table_find(const sc_line_table *table, uint64_t vaddr, sc_file_line *out);

#endif
