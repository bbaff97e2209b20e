// What this machine's files say about a binary. Thread-safe; results last as long as the finder.
#ifndef SC_SYMBOLS_BINARY_H
#define SC_SYMBOLS_BINARY_H

#include "binary/dwarf/companion.h"
#include "symbols/frame.h"

typedef struct sc_cfi_table sc_cfi_table;
typedef struct sc_source_map sc_source_map;

// A matching ELF file that holds the instructions and .eh_frame, or NULL.
const sc_elf *sc_binary_code_file(const sc_binary *binary);
// The matching ELF file that is richest in debug information, or NULL. It may be the code file.
const sc_elf *sc_binary_debug_file(const sc_binary *binary);
// Where those two lie; only if they are not NULL. Copies of a build share one sc_elf.
const char *sc_binary_code_path(const sc_binary *binary);
const char *sc_binary_debug_path(const sc_binary *binary);
// The lines and inlined calls of the debug file (binary/dwarf/source_map.h), or NULL if it has
// none.
sc_source_map *sc_binary_source_map(const sc_binary *binary);

// What keeps the DWARF of an address from being read in full.
typedef struct {
    sc_companion missing; // Its path is NULL if no file is.
    const char *damaged;  // The name of a section, or NULL.
} sc_dwarf_gaps;

sc_dwarf_gaps sc_binary_dwarf_gaps(const sc_binary *binary, uint64_t vaddr);

// In the order of their cost to open.
typedef enum {
    SC_CFI_EH_FRAME,
    SC_CFI_DEBUG_FRAME,
    SC_CFI_SEPARATE_DEBUG_FRAME,
    SC_CFI_MINI_DEBUG_FRAME,
    SC_CFI_SOURCE_COUNT,
} sc_cfi_source;

// A table of call frame information (binary/dwarf/cfi_table.h), or NULL.
const sc_cfi_table *sc_binary_cfi_table(const sc_binary *binary, sc_cfi_source source);

// Where a file is taken for the binary without a build id, to be freed: its recorded path below
// --symfs, or below "DIR".
SC_NEVER_NULL char *sc_binary_vouched_path(const sc_binary *binary);

// What came of looking at a path. A later value overrides an earlier one.
typedef enum {
    SC_TRIED_MISSING,
    SC_TRIED_NO_BUILD_ID, // None was recorded, and only one could vouch for a file in this place.
    SC_TRIED_UNREADABLE,
    SC_TRIED_OTHER_BUILD,
    SC_TRIED_OTHER_FILE, // No build id was recorded, and this is not the file that was mapped.
    SC_TRIED_HIDDEN,     // The kernel's addresses are hidden, in the list or in the recording.
    SC_TRIED_MATCHES,
    SC_TRIED_SERVES_STRIPPED, // Its symbols are used, but it has only some.
    SC_TRIED_SERVES,
} sc_outcome;

typedef struct {
    const sc_name *path;
    sc_outcome outcome;
    sc_build_id build_id; // That of the file.
} sc_attempt;

// These two may only be called once the recordings have been read.
// The paths that were looked at, in no particular order.
const sc_attempt *sc_binary_attempts(const sc_binary *binary, size_t *out_count);
// Whether symbols stored in a recording named any address.
bool sc_binary_named_by_recording(const sc_binary *binary);

#endif
