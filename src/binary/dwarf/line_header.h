// What precedes a unit's line program: how to decode it, and the files that it refers to.
#ifndef SC_BINARY_DWARF_LINE_HEADER_H
#define SC_BINARY_DWARF_LINE_HEADER_H

#include "base/names.h"
#include "binary/dwarf/file.h"

typedef struct {
    const char *path; // NULL if it cannot be read.
    uint64_t folder;
    _Atomic(const sc_name *) joined; // NULL until it is needed.
} sc_line_path;

typedef SC_ARRAY(sc_line_path) sc_line_paths;

typedef struct {
    sc_span program;
    uint8_t instruction_size;
    int8_t line_base;
    uint8_t line_range; // Not 0, if there is a program.
    uint8_t opcode_base;
    sc_span operand_counts; // For each opcode from 1 up to the base.
    const char *unit_folder;
    sc_line_paths folders;
    sc_line_paths files;
} sc_line_header;

// Fills a zeroed header. The program stays empty if the unit has none. False if it is damaged.
bool sc_line_header_read(sc_line_header *header, const sc_dwarf_unit *unit);
void sc_line_header_deinit(sc_line_header *header);

// A file's path, joined with its folder and that of the compilation; or NULL. Thread-safe.
const sc_name *sc_line_header_file(const sc_line_header *header, uint64_t number, sc_names *names);

#endif
