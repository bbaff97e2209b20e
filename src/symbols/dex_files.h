// Finds the dex images that a recording's container held, among this machine's files.
#ifndef SC_SYMBOLS_DEX_FILES_H
#define SC_SYMBOLS_DEX_FILES_H

#include "binary/dex.h"
#include "symbols/module.h"

// It lasts as long as the finder.
struct sc_placed_dex {
    sc_dex *dex;    // NULL if it cannot be read.
    uint64_t shift; // From an address in it to one in the recorded container.
    sc_span r8_marker;
};

// The image that has a method at `offset` in the module, or NULL. The first call searches.
const sc_placed_dex *sc_dex_files_at(sc_module *module, uint64_t offset,
                                     const sc_dex_method **out_method);

#endif
