// From an address to its source line and the calls inlined there, by way of DWARF.
//
// A compilation unit is read when it is first needed. Any number of threads may search at once.
#ifndef SC_BINARY_DWARF_SOURCE_MAP_H
#define SC_BINARY_DWARF_SOURCE_MAP_H

#include "base/names.h"

typedef struct sc_elf sc_elf;
typedef struct sc_source_map sc_source_map;

// Room for this many positions is enough for any address.
enum { SC_MOST_INLINE_LEVELS = 256 };

typedef struct {
    const sc_name *function;     // Demangled; NULL if no function is described at the address.
    const sc_name *raw_function; // The linkage name, else the plain one.
    const sc_name *file;         // Joined with the folder of the compilation; NULL if unknown.
    uint32_t line;               // 0 for code that belongs to no line.
} sc_source_position;

// NULL if the file describes no code. `elf` and `names` must outlive the map.
sc_source_map *sc_source_map_create(const sc_elf *elf, sc_names *names);
void sc_source_map_destroy(sc_source_map *map);

// Writes the position of the instruction, and then that of each inlined call around it, outwards:
// the last is in the function that was really called, even if `capacity` leaves no room for some
// before it. Returns how many were written: 0 if the address is not described.
size_t sc_source_map_find(sc_source_map *map, uint64_t vaddr, sc_source_position *out,
                          size_t capacity);

#endif
