// The files that a recording's samples were taken in.
#ifndef SC_COLLECT_WANTED_H
#define SC_COLLECT_WANTED_H

#include "base/arena.h"
#include "base/array.h"
#include "base/build_id.h"
#include "base/error.h"
#include "base/log.h"

typedef struct {
    const char *path; // Absolute, with no ".." in it; or "vmlinux" for the kernel.
    sc_build_id id;
} sc_wanted_file;

// In byte order of the paths. Zeroed is empty.
typedef struct {
    SC_ARRAY(sc_wanted_file) list;
    const char *package; // The app that was recorded, or NULL.
    sc_arena arena;
} sc_wanted;

// Whether a mapping's path is that of a real file, and safe to put below a folder.
bool sc_wanted_is_file(sc_span path);

SC_MUST_USE sc_error *sc_wanted_read(sc_wanted *wanted, const char *recording, const sc_log *log);
void sc_wanted_deinit(sc_wanted *wanted);

#endif
