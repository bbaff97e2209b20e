// What this machine's files say about a binary. Thread-safe; results last as long as the finder.
#ifndef SC_SYMBOLS_BINARY_H
#define SC_SYMBOLS_BINARY_H

#include "symbols/frame.h"

typedef struct sc_elf sc_elf;
typedef struct sc_source_map sc_source_map;

// A matching ELF file that holds the instructions and .eh_frame, or NULL.
const sc_elf *sc_binary_code_file(const sc_binary *binary);
// The matching ELF file that is richest in debug information, or NULL. It may be the code file.
const sc_elf *sc_binary_debug_file(const sc_binary *binary);
// The lines and inlined calls of the debug file (binary/source_map.h), or NULL if it has none.
sc_source_map *sc_binary_source_map(const sc_binary *binary);

#endif
