// The methods of one recording's dex files, by address and by name.
#ifndef SC_SYMBOLS_DEX_METHODS_H
#define SC_SYMBOLS_DEX_METHODS_H

#include "symbols/module.h"

SC_NEVER_NULL sc_dex_methods *sc_dex_methods_create(sc_modules *modules);
void sc_dex_methods_destroy(sc_dex_methods *methods);

// Among the recorded symbols, and failing that in the container itself, if it is at hand.
sc_hit sc_dex_method_at(sc_module *module, uint64_t offset, bool needs_lines);
// As `sc_modules_find_dex_method`.
bool sc_dex_method_named(sc_modules *modules, sc_span name, sc_frame *frame);

#endif
