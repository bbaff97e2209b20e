// The files on this machine that a session has looked at, each opened and indexed at most once.
// Thread-safe. A zeroed set is empty, and all results last as long as the set.
#ifndef SC_SYMBOLS_HOST_FILES_H
#define SC_SYMBOLS_HOST_FILES_H

#include "base/buffer.h"
#include "base/keys.h"
#include "binary/elf/elf.h"
#include "binary/kallsyms.h"
#include "binary/symbol_table.h"
#include "platform/threads.h"
#include "symbols/binary.h"

// The path that stands for the vdso of this very process.
#define SC_OWN_VDSO "[vdso] of the running kernel"

typedef struct sc_host_file sc_host_file;

typedef struct {
    sc_lock lock;
    sc_keys paths;
    SC_ARRAY(sc_host_file *) files; // By the number of the path.
    sc_keys builds;
    SC_ARRAY(sc_host_file *) originals; // By the number of the build: its first file to be opened.
} sc_host_files;

void sc_host_files_init(sc_host_files *files);
void sc_host_files_deinit(sc_host_files *files);

// NULL if there is no regular file at `path`, which may also name an entry of an archive, as
// "app.apk!/lib/x.so", or a range of one of simpleperf's JIT caches, as "x_jit_app_cache:40-900".
sc_host_file *sc_host_files_find(sc_host_files *files, const char *path);

const char *sc_host_file_path(const sc_host_file *file);
// Appends the contents of a file or an entry.
SC_MUST_USE sc_error *sc_host_file_read(sc_host_file *file, sc_buffer *out);

SC_NEVER_NULL const sc_kallsyms *sc_host_file_kallsyms(sc_host_file *file);

// These take NULL for no file, and give NULL where the file has no such thing. Copies of one build
// share their results.
const sc_elf *sc_host_file_elf(sc_host_file *file);
const sc_symbol_table *sc_host_file_functions(sc_host_file *file, sc_precedence precedence);
const sc_symbol_table *sc_host_file_plt(sc_host_file *file);
const sc_cfi_table *sc_host_file_cfi_table(sc_host_file *file, sc_cfi_source source);

#endif
