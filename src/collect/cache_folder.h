// The layout of a binary_cache folder, which is that of simpleperf's scripts. `folder` always ends
// with a slash.
#ifndef SC_COLLECT_CACHE_FOLDER_H
#define SC_COLLECT_CACHE_FOLDER_H

#include "base/build_id.h"
#include "base/writer.h"

// Where a file belongs: under its build id, or without one at its path. To be freed.
SC_NEVER_NULL char *sc_cache_entry(const char *folder, const char *path, const sc_build_id *id);

// A file appears in the cache whole or not at all.
SC_MUST_USE sc_error *sc_cache_open_entry(const char *entry, sc_writer *out);
SC_MUST_USE sc_error *sc_cache_write(const char *entry, sc_span bytes);
// The copy keeps the source's time, and is private if that is.
SC_MUST_USE sc_error *sc_cache_copy(const char *source, const char *entry);

// Lists every ELF file in the folder in build_id_list.
SC_MUST_USE sc_error *sc_cache_write_index(const char *folder);

#endif
