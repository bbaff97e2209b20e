// Text that a program has copied into anonymous memory at the same address, to get huge pages.
// Only for the thread that replays.
#ifndef SC_SYMBOLS_MOVED_TEXT_H
#define SC_SYMBOLS_MOVED_TEXT_H

#include "symbols/module.h"

// Whether the record is of such a copy. If so, `maps` has the file there, and the record is done.
bool sc_moved_text_take(const sc_mmap *record, sc_map_store *store, sc_maps *maps);
// Widens a new mapping of a file's text over a copy that ends where it starts.
void sc_moved_text_join(const sc_maps *maps, sc_mapping *mapping);

#endif
