// The DWARF sections of one file, divided into units. Any thread may read an initialised one.
#ifndef SC_BINARY_DWARF_FILE_H
#define SC_BINARY_DWARF_FILE_H

#include "base/once.h"
#include "binary/dwarf/entry.h"
#include "binary/elf/elf.h"

// The largest first, which is the order to unpack them in.
typedef enum {
    SC_DEBUG_INFO,
    SC_DEBUG_STR,
    SC_DEBUG_LINE,
    SC_DEBUG_RANGES,
    SC_DEBUG_RNGLISTS,
    SC_DEBUG_STR_OFFSETS,
    SC_DEBUG_ABBREV,
    SC_DEBUG_ADDR,
    SC_DEBUG_LINE_STR,
    SC_DEBUG_SECTION_COUNT,
} sc_debug_section;

typedef struct {
    sc_span bytes[SC_DEBUG_SECTION_COUNT];
    const char *damaged; // The name of the first that cannot be unpacked, or NULL.
} sc_debug_sections;

// The section of that kind, or with `is_split` its like in a .dwo or .dwp file; or NULL.
const sc_elf_section *sc_debug_section_of(const sc_elf *elf, sc_debug_section kind, bool is_split);
sc_debug_sections sc_debug_sections_of(const sc_elf *elf, bool is_split);

typedef struct sc_dwarf_file sc_dwarf_file;

// A table of abbreviations, which many units may use.
typedef struct {
    sc_span bytes;
    size_t user_count;
    sc_once once;
    sc_dwarf_layouts layouts;
} sc_dwarf_abbreviations;

typedef struct {
    const sc_dwarf_file *file;
    sc_span bytes; // With its header, from whose start references count.
    size_t header_size;
    sc_dwarf_encoding encoding;
    sc_dwarf_abbreviations *abbreviations;

    // From the first entry.
    uint64_t text_base;
    uint64_t address_base;
    uint64_t ranges_base;
    uint64_t split_ranges_base;
    uint64_t split_id;
    sc_dwarf_value low_pc;
    sc_dwarf_value high_pc;
    sc_dwarf_value ranges;
    sc_dwarf_value lines;
    sc_dwarf_value folder;
    sc_dwarf_value split_name;
} sc_dwarf_unit;

struct sc_dwarf_file {
    const sc_elf *elf;
    sc_debug_sections sections;
    const sc_dwarf_file *shared;   // What dwz moved out of this file; may be NULL.
    uint64_t lowest_code;          // Below this are only the remains of code that was discarded.
    SC_ARRAY(sc_dwarf_unit) units; // In order, without those that only hold a type.
    bool has_damaged_units;
    SC_ARRAY(sc_dwarf_abbreviations *) tables;
};

// `file` must be zeroed, and must not move afterwards. Units that cannot be read are left out.
void sc_dwarf_file_init(sc_dwarf_file *file, const sc_elf *elf, sc_debug_sections sections);
void sc_dwarf_file_deinit(sc_dwarf_file *file);

// Gives back the memory of the entries that have been walked. A walk maps in a little around what
// it reads, so this is of all of them.
void sc_dwarf_file_release(const sc_dwarf_file *file);

// The unit that holds this offset of .debug_info, or NULL.
const sc_dwarf_unit *sc_dwarf_unit_at(const sc_dwarf_file *file, uint64_t offset);
// Compiled on first use.
SC_NEVER_NULL const sc_dwarf_layouts *sc_dwarf_unit_layouts(const sc_dwarf_unit *unit);

static inline uint64_t sc_dwarf_unit_offset(const sc_dwarf_unit *unit)
{
    return (uint64_t)(unit->bytes.data - unit->file->sections.bytes[SC_DEBUG_INFO].data);
}

#endif
