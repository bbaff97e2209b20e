// The binaries as one recording saw them: from an address in a mapping to a named frame.
//
// The functions that take records belong to the thread that replays. The rest may run on any thread
// meanwhile, and their results do not depend on how far the replay has got.
#ifndef SC_SYMBOLS_MODULES_H
#define SC_SYMBOLS_MODULES_H

#include "recording/info.h"
#include "recording/mmap.h"
#include "symbols/address.h"
#include "symbols/finder.h"

typedef struct sc_modules sc_modules;

// `info` must outlive the modules.
SC_NEVER_NULL sc_modules *sc_modules_create(sc_finder *finder, const sc_recording_info *info);
void sc_modules_destroy(sc_modules *modules);

// Moves `maps` on to the version that follows the record.
void sc_modules_map(sc_modules *modules, const sc_mmap *record, sc_map_store *store, sc_maps *maps);
// The mapping for a KSYMBOL record: a BPF program or a trampoline.
sc_mapping sc_modules_map_kernel_symbol(sc_modules *modules, uint64_t start, uint64_t size,
                                        sc_span name);
// Appends the mappings that a new process starts with: those of its recorded symbol map.
void sc_modules_map_new_process(sc_modules *modules, uint32_t pid, sc_mapping_list *out);
// Appends the mappings of the code that a process's jitdump logs up to a sample's time.
void sc_modules_map_generated_code(sc_modules *modules, uint32_t pid, uint64_t time_ns,
                                   sc_mapping_list *out);
// The text of a KERNEL_SYMBOL record, which is copied. Only called before the first sample.
void sc_modules_set_recorded_kallsyms(sc_modules *modules, sc_span text);
// A BUILD_ID record in a pipe. It holds for later mappings of the path.
void sc_modules_add_build_id(sc_modules *modules, const sc_recorded_build_id *id);

// Sets `binary`, `name`, `raw_name`, `vaddr`, `flags`, `code` and the symbol's extent, and zeroes
// the rest. Without a symbol both names are NULL. Returns the binary in which `vaddr` was looked
// up.
SC_NEVER_NULL const sc_binary *sc_modules_resolve(sc_modules *modules, const sc_address *address,
                                                  sc_frame *out);

// The binary of a user mapping and the vaddr of `ip` in it. Loads no symbols.
SC_NEVER_NULL const sc_binary *sc_mapping_locate(const sc_mapping *mapping, uint64_t ip,
                                                 uint64_t *out_vaddr);

// What a jitdump logs about the code at `ip` (binary/jitdump.h), or NULL. It lasts as long as the
// finder, and tells apart the pieces of code that one address has held.
const struct sc_jit_code *sc_mapping_jit_code(const sc_mapping *mapping, uint64_t ip);

// If a dex file has a method called `name`, gives `frame` its binary, names, extent and vaddr.
bool sc_modules_find_dex_method(sc_modules *modules, sc_span name, sc_frame *frame);

#endif
