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

// What an opcode does, if it has at most one operand and that is in LEB128.
typedef struct {
    uint32_t line_step; // Wraps round to step back.
    uint16_t address_step;
    bool is_simple; // Otherwise the rest is not set.
    bool adds_row;
    // Masks, 0 or -1.
    int8_t has_operand;
    int8_t operand_moves_line;
    int8_t operand_is_file;
} sc_line_effect;

typedef struct {
    sc_line_header header;
    sc_line_effect effects[UINT8_MAX + 1];
    SC_ARRAY(sc_line_bookmark) bookmarks;
    sc_range_table bookmark_at;
    bool is_damaged;
} sc_line_table;

// Fills a zeroed table, which any thread may then search.
void sc_line_table_read(sc_line_table *table, const sc_dwarf_unit *unit);
void sc_line_table_deinit(sc_line_table *table);

bool sc_line_table_find(const sc_line_table *table, uint64_t vaddr, sc_file_line *out);

#endif
