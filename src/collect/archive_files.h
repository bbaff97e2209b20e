// Which of this machine's files served a session's binaries, and where each belongs in a
// binary_cache, so that the same search finds it there.
#ifndef SC_COLLECT_ARCHIVE_FILES_H
#define SC_COLLECT_ARCHIVE_FILES_H

#include "base/keys.h"
#include "symbols/finder.h"

typedef struct {
    const char *source; // NULL if it is in no file of its own, as the vdso; then `bytes` is set.
    sc_span bytes;
    const char *entry; // From the top of the cache.
} sc_archive_file;

// Zeroed is empty.
typedef struct {
    SC_ARRAY(sc_archive_file) list;
    sc_keys entries;
    sc_keys builds; // A build id and a size, for each ELF file that has been added.
    sc_arena arena;
} sc_archive_files;

// The files that the finder has used so far. They last no longer than it.
void sc_archive_files_add_binaries(sc_archive_files *files, sc_finder *finder);
// `recorded_path` is as the debug information has it.
void sc_archive_files_add_source(sc_archive_files *files, const char *source,
                                 const char *recorded_path);
void sc_archive_files_deinit(sc_archive_files *files);

#endif
