// Joins the lines and the functions of one unit into source positions. Thread-safe.
#ifndef SC_BINARY_DWARF_SOURCE_UNIT_H
#define SC_BINARY_DWARF_SOURCE_UNIT_H

#include "binary/dwarf/companion.h"
#include "binary/dwarf/file.h"
#include "binary/dwarf/function_names.h"
#include "binary/dwarf/source_position.h"

typedef struct sc_source_unit sc_source_unit;

// Reads no more than where the functions are. `unit` and `names` must outlive the result.
SC_NEVER_NULL sc_source_unit *sc_source_unit_create(const sc_dwarf_unit *unit,
                                                    sc_function_names *names,
                                                    sc_companion_finder finder);
void sc_source_unit_destroy(sc_source_unit *source);

// As `sc_source_map_find` and `sc_source_map_lacks`, but `*out_damaged` is never cleared.
size_t sc_source_unit_find(sc_source_unit *source, uint64_t vaddr, sc_source_position *out,
                           size_t capacity, const char **out_damaged);
bool sc_source_unit_lacks(const sc_source_unit *source, sc_companion *out);

#endif
