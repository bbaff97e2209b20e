// Looks in every usual place for the ELF files of a binary, and picks the richest that match.
#ifndef SC_SYMBOLS_SEARCH_H
#define SC_SYMBOLS_SEARCH_H

#include "symbols/finder_state.h"

#define SC_DEBUG_FOLDER "/usr/lib/debug"

// Each may be NULL, and they may be one and the same.
typedef struct {
    sc_host_file *code;
    sc_host_file *symbols;
    sc_host_file *debug;
    bool has_all_symbols; // `symbols` has a .symtab.
    bool has_debug_info;  // `debug` has DWARF.
    bool saw_a_file;      // Matching or not.
    sc_build_id build_id; // The recorded one, or else that of the file found at the recorded path.
} sc_matches;

sc_matches sc_search_machine(const sc_binary *binary);
// Adds what a debuginfod server has to `matches`.
void sc_search_servers(const sc_binary *binary, sc_fetch_kind kind, sc_matches *matches);

// Where perf keeps a copy of a file: under `key`, as "[kernel.kallsyms]", or if that is NULL, under
// the id alone. To be freed.
SC_NEVER_NULL char *sc_perf_cache_path(const char *key, const sc_build_id *id);

#endif
