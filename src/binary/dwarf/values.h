// Follows the values of a unit to the texts, addresses and entries that they stand for.
#ifndef SC_BINARY_DWARF_VALUES_H
#define SC_BINARY_DWARF_VALUES_H

#include "binary/dwarf/file.h"

// Where an entry starts.
typedef struct {
    const sc_dwarf_unit *unit; // NULL for none.
    uint64_t offset;           // In the unit.
} sc_dwarf_place;

// NULL if there is none.
const char *sc_dwarf_text(const sc_dwarf_unit *unit, sc_dwarf_value value);
// The same for a text in a section of texts, without reading it: from its start to the end of all.
sc_span sc_dwarf_text_onwards(const sc_dwarf_unit *unit, sc_dwarf_value value);
// SC_DWARF_NO_ADDRESS if there is none, which is also what some linkers give to discarded code.
#define SC_DWARF_NO_ADDRESS UINT64_MAX
uint64_t sc_dwarf_address(const sc_dwarf_unit *unit, sc_dwarf_value value);
sc_dwarf_place sc_dwarf_reference(const sc_dwarf_unit *unit, sc_dwarf_value value);

// At item `index` of the table that starts at `base` in a section.
sc_cursor sc_dwarf_item(const sc_dwarf_unit *unit, sc_debug_section section, uint64_t base,
                        uint64_t index, size_t item_size);

// Moves `entries` past the children of the entry that was just read. False, without moving, if the
// entry does not say where they end, or that is past the end of `entries`.
static inline bool sc_dwarf_jump_to_sibling(const sc_dwarf_unit *unit, const sc_dwarf_entry *entry,
                                            sc_cursor *entries)
{
    sc_dwarf_value sibling = sc_dwarf_entry_get(entry, SC_FIELD_SIBLING);
    uint64_t here = (uint64_t)(entries->at - unit->bytes.data);
    if (sibling.kind != SC_VALUE_ENTRY_IN_UNIT || sibling.number - here > entries->left)
        return false;
    sc_cursor_skip(entries, sibling.number - here);
    return true;
}

#endif
