// All the symbols of one binary, as opposed to the one at an address.
#ifndef SC_SYMBOLS_LISTING_H
#define SC_SYMBOLS_LISTING_H

#include "symbols/modules.h"

typedef SC_ARRAY(sc_frame) sc_symbol_list;

// Appends a frame at the start of each symbol, by address: those that the recording stores, and
// those of the ELF file if the path has been mapped. False if the recording has not named the path.
// Belongs to the thread that replays.
bool sc_modules_list_symbols(sc_modules *modules, sc_span path, sc_symbol_list *out);

#endif
