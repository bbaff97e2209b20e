// The user's own unstripped binaries, from the folders given with -lib.
#ifndef SC_COLLECT_LIBRARIES_H
#define SC_COLLECT_LIBRARIES_H

#include "base/build_id.h"
#include "collect/device.h"

typedef enum {
    SC_RICHNESS_NONE,
    SC_RICHNESS_SYMBOLS,
    SC_RICHNESS_MINI_DEBUG_INFO,
    SC_RICHNESS_DEBUG_INFO,
} sc_richness;

// What matters about an ELF file when choosing among copies.
typedef struct {
    const char *path;
    sc_build_id id;
    sc_arch arch;
    sc_richness richness;
} sc_library;

// The richest copy for each build id, and for each name among those without one. Zeroed is empty.
typedef struct {
    SC_ARRAY(sc_library) list;
    sc_arena arena;
} sc_libraries;

// False if `path`, which is borrowed, is not an ELF file.
bool sc_library_inspect(const char *path, sc_library *out);

SC_MUST_USE sc_error *sc_libraries_scan(sc_libraries *libraries, const sc_text_list *folders);
void sc_libraries_deinit(sc_libraries *libraries);

// The copy of a recorded file: by its build id, or by its name if it has none. May be NULL.
const sc_library *sc_libraries_find(const sc_libraries *libraries, sc_span path,
                                    const sc_build_id *id);

// Pushes the shared objects that the device can run. Gives the folder in which simpleperf is to
// look for symbols, or NULL.
SC_MUST_USE sc_error *sc_libraries_push(const sc_libraries *libraries, sc_device *device,
                                        const char **out_symfs);

#endif
