// Reads the entries of .debug_info, keeping only the few attributes that lead to lines and names.
//
// An entry's layout is given by an abbreviation. Each is compiled to steps, so that any run of
// unwanted attributes of fixed size costs one addition.
#ifndef SC_BINARY_DWARF_ENTRY_H
#define SC_BINARY_DWARF_ENTRY_H

#include "base/array.h"
#include "base/map.h"
#include "binary/dwarf/form.h"

typedef enum {
    SC_FIELD_SIBLING,
    SC_FIELD_NAME,
    SC_FIELD_LINKAGE_NAME,
    SC_FIELD_ORIGIN,
    SC_FIELD_SPECIFICATION,
    SC_FIELD_LOW_PC,
    SC_FIELD_HIGH_PC,
    SC_FIELD_RANGES,
    SC_FIELD_CALL_FILE,
    SC_FIELD_CALL_LINE,
    SC_FIELD_DECLARED_LINE, // Of a class.
    // These are of a unit's first entry.
    SC_FIELD_LINES,
    SC_FIELD_FOLDER,
    SC_FIELD_TEXT_BASE,
    SC_FIELD_ADDRESS_BASE,
    SC_FIELD_RANGES_BASE,
    SC_FIELD_SPLIT_RANGES_BASE,
    SC_FIELD_SPLIT_NAME,
    SC_FIELD_SPLIT_ID,
    SC_FIELD_UNWANTED,
} sc_dwarf_field;

typedef struct {
    uint16_t tag; // 0 for the mark that ends a list of children.
    bool has_children;
    uint32_t present; // A bit for each field. The values of the others are not set.
    sc_dwarf_value values[SC_FIELD_UNWANTED + 1];
} sc_dwarf_entry;

static inline bool sc_dwarf_entry_has(const sc_dwarf_entry *entry, sc_dwarf_field field)
{
    return entry->present >> field & 1;
}

// Zeroed if the entry lacks it.
static inline sc_dwarf_value sc_dwarf_entry_get(const sc_dwarf_entry *entry, sc_dwarf_field field)
{
    return sc_dwarf_entry_has(entry, field) ? entry->values[field] : (sc_dwarf_value){0};
}

bool sc_dwarf_is_class(uint16_t tag);

typedef struct sc_dwarf_layout sc_dwarf_layout;
typedef struct sc_dwarf_step sc_dwarf_step;
typedef struct sc_dwarf_shortcut sc_dwarf_shortcut;

// A compiled table of abbreviations.
typedef struct {
    sc_dwarf_encoding encoding;
    SC_ARRAY(sc_dwarf_layout) layouts;
    SC_ARRAY(sc_dwarf_step) steps;
    SC_ARRAY(sc_dwarf_shortcut) shortcuts; // For the first layouts, while their codes are regular.
    bool has_siblings;
    sc_map irregular; // Places by code, for those whose code is not their place plus 1.
} sc_dwarf_layouts;

// Fills a zeroed table: with all abbreviations, or if `only_code` is not 0, with that one.
void sc_dwarf_layouts_read(sc_dwarf_layouts *table, sc_span bytes, sc_dwarf_encoding encoding,
                           uint64_t only_code);
void sc_dwarf_layouts_deinit(sc_dwarf_layouts *table);

// Whether any abbreviation in the section is that of a unit which names a .dwo file.
bool sc_dwarf_abbreviations_name_split_file(sc_span section);

// False at the end of the bytes, or if the entry is damaged.
bool sc_dwarf_entry_read(sc_cursor *cursor, const sc_dwarf_layouts *table, sc_dwarf_entry *out);

// Passes over the entries from `offset` in `unit` on that have no code, for as long as that is
// quick. With `may_jump` those with children are passed too, children and all. Returns the offset
// of the first that must be read.
size_t sc_dwarf_entries_pass(sc_span unit, size_t offset, const sc_dwarf_layouts *table,
                             bool may_jump);
// Whether the children of such an entry are often functions with code.
bool sc_dwarf_groups_functions(uint16_t tag);

#endif
