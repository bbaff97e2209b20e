// With -gsplit-dwarf a program keeps only a skeleton of each unit, with its lines and addresses.
// The functions are in a .dwo file, or in a .dwp file that was made of those.
#ifndef SC_BINARY_DWARF_SPLIT_H
#define SC_BINARY_DWARF_SPLIT_H

#include "binary/dwarf/companion.h"
#include "binary/dwarf/file.h"

typedef struct {
    sc_dwarf_file file;
    const sc_dwarf_unit *unit; // NULL if it was not found.
} sc_split_unit;

// False if no unit of the file is a skeleton. Far quicker than reading its units.
bool sc_has_split_units(const sc_elf *elf);
// The .dwo file that a skeleton names. False for any other unit.
bool sc_split_file_of(const sc_dwarf_unit *unit, sc_companion *out);

// Fills a zeroed `split`, which must not move afterwards. A file of another build is not used.
void sc_split_unit_init(sc_split_unit *split, const sc_dwarf_unit *skeleton,
                        sc_companion_finder finder);
void sc_split_unit_deinit(sc_split_unit *split);

#endif
