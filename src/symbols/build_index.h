// From a build id to the files that may have it. A zeroed index is empty.
#ifndef SC_SYMBOLS_BUILD_INDEX_H
#define SC_SYMBOLS_BUILD_INDEX_H

#include "base/build_id.h"
#include "base/keys.h"
#include "base/log.h"

typedef struct sc_indexed_path {
    const char *path;
    const struct sc_indexed_path *next;
} sc_indexed_path;

typedef struct {
    sc_keys ids;
    SC_ARRAY(const sc_indexed_path *) paths; // By the number of the id.
    // What a tree holds besides, in order of path.
    sc_text_list archived; // Libraries, as "a.zip!/x86/liba.so.dbg": too slow to unpack for an id.
    sc_text_list dex_containers;
    sc_text_list mappings; // ProGuard's or R8's.
    sc_arena arena;
} sc_build_index;

// Adds the lines "0xID=relative/path" of the folder's build_id_list, if it has one.
void sc_build_index_add_list(sc_build_index *index, const char *folder, const sc_log *log);
// Adds every file below the folder, following links.
void sc_build_index_add_tree(sc_build_index *index, const char *folder);

// The paths for an id, the last added first; or NULL.
const sc_indexed_path *sc_build_index_find(const sc_build_index *index, const sc_build_id *id);
void sc_build_index_deinit(sc_build_index *index);

#endif
