// The functions of a Go binary, from the table that stripping leaves.
#ifndef SC_SYMBOLS_GO_CODE_H
#define SC_SYMBOLS_GO_CODE_H

#include "symbols/module.h"

// Gives `hit` the module's table, if it has one, and the function in it if `hit` has no name.
sc_hit sc_go_code_at(sc_module *module, uint64_t vaddr, sc_hit hit);

#endif
