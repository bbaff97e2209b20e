// From an address to its source line and the calls inlined there, by way of DWARF.
//
// A unit, a function and a name are each read when first needed. Any number of threads may search
// at once.
#ifndef SC_BINARY_DWARF_SOURCE_MAP_H
#define SC_BINARY_DWARF_SOURCE_MAP_H

#include "binary/dwarf/companion.h"
#include "binary/dwarf/source_position.h"

typedef struct sc_source_map sc_source_map;

// NULL if the file has no .debug_info. `shared` is dwz's file, or NULL; `finder` is asked only for
// the files of split units. The arguments must outlive the map.
sc_source_map *sc_source_map_create(const sc_elf *elf, const sc_elf *shared, sc_names *names,
                                    sc_companion_finder finder);
void sc_source_map_destroy(sc_source_map *map);

// Writes the position of the instruction, and then that of each inlined call around it, outwards:
// the last is in the function that was really called, even if `capacity` leaves no room for some
// before it. Returns how many were written: 0 if the address is not described.
// `*out_damaged` is the name of a section whose damage may have cost some of that, or NULL.
size_t sc_source_map_find(sc_source_map *map, uint64_t vaddr, sc_source_position *out,
                          size_t capacity, const char **out_damaged);

// Whether what is known of an address is incomplete for want of another file, and which.
bool sc_source_map_lacks(sc_source_map *map, uint64_t vaddr, sc_companion *out);

#endif
