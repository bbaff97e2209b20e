// Names for the code that a runtime generates, from its perf map or its jitdump.
#ifndef SC_SYMBOLS_GENERATED_CODE_H
#define SC_SYMBOLS_GENERATED_CODE_H

#include "symbols/module.h"

// `module` stands for all the anonymous code of one process.
sc_hit sc_generated_code_at(sc_module *module, uint64_t ip);

#endif
