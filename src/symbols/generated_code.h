// The code that a runtime generates, from its perf map or its jitdump.
//
// A process's anonymous code is one module, in which the last name logged for an address holds.
// Where the samples and a jitdump share a clock, each piece of code is instead mapped at its own
// time, so that code which is later replaced keeps its name.
#ifndef SC_SYMBOLS_GENERATED_CODE_H
#define SC_SYMBOLS_GENERATED_CODE_H

#include "recording/mmap.h"
#include "symbols/module.h"

// These three belong to the thread that replays.
// The module for a process's anonymous code, or NULL if its jitdump maps that code instead.
sc_module *sc_generated_code_module(sc_modules *modules, uint32_t pid);
// A runtime maps its jitdump only so that the recording names it. It serves the later samples.
void sc_generated_code_add_jitdump(sc_modules *modules, const sc_mmap *record, sc_map_store *store,
                                   sc_maps *maps);
// As `sc_modules_map_generated_code`.
void sc_generated_code_map(sc_modules *modules, uint32_t pid, uint64_t time_ns,
                           sc_mapping_list *out);

// As `sc_preloads_run`.
void sc_generated_code_preload(sc_module *module);
sc_hit sc_generated_code_at(const sc_mapping *mapping, uint64_t ip);
// As `sc_mapping_jit_code`.
const struct sc_jit_code *sc_generated_code_record(const sc_mapping *mapping, uint64_t ip);

#endif
